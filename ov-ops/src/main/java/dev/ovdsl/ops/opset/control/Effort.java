package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Problem;
import java.util.function.Function;

/// How many more nodes may be inferred again while a body is fitted to its inputs. Each round of a loop's search for
/// its carried shapes repeats the searches of the loops inside it, so a small file could otherwise take years.
final class Effort {
    private static final long FOR_ANY_BODY = 50_000;
    private static final long FOR_EACH_NODE = 100;
    private static final ScopedValue<Effort> CURRENT = ScopedValue.newInstance();

    private long left;

    private Effort(long left) {
        this.left = left;
    }

    /// Runs `work` on the allowance of the outermost body that is being fitted, which may be this `body`.
    static Model on(Model body, Function<Effort, Model> work) {
        if (CURRENT.isBound()) {
            return work.apply(CURRENT.get());
        }
        var effort = new Effort(FOR_ANY_BODY + FOR_EACH_NODE * size(body));
        return ScopedValue.where(CURRENT, effort).call(() -> work.apply(effort));
    }

    void spend(int nodes) {
        left -= nodes;
        if (left < 0) {
            throw Problem.of("the shapes that its loops carry take too many rounds to settle")
                    .hint("Give the initial values shapes that are wide enough for every trip.");
        }
    }

    private static long size(Model body) {
        long size = body.nodes().size();
        for (Node node : body.nodes()) {
            size += switch (node.op()) {
                case Loop loop -> size(loop.body());
                case TensorIterator iterator -> size(iterator.body());
                case If branch -> size(branch.thenBody()) + size(branch.elseBody());
                default -> 0;
            };
        }
        return size;
    }
}
