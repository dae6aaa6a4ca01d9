package dev.ovdsl.runtime;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.conversion.ConvertLike;
import dev.ovdsl.ops.opset.shape.ShapeOf;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;

/// The values of one graph that the runtime computes while compiling, by other code than its kernels.
final class Folding {
    private final Set<Node> folded = new HashSet<>();
    private final Function<Output, NdArray> evaluator;

    Folding(Model model, Function<Output, NdArray> evaluator) {
        this.evaluator = evaluator;
        for (Node node : model.nodes()) {
            boolean known = node.inputs().isEmpty()
                    ? node.op() instanceof Constant
                    : node.op().isPure() && node.inputs().stream().allMatch(this::folds);
            if (known || needsOnlyTypes(node)) {
                folded.add(node);
            }
        }
    }

    private boolean needsOnlyTypes(Node node) {
        return switch (node.op()) {
            case ShapeOf _ -> node.inputs().getFirst().shape().isStatic();
            case ConvertLike _ -> folds(node.inputs().getFirst());
            default -> false;
        };
    }

    boolean folds(Output value) {
        return folded.contains(value.node());
    }

    /// Computes a value that [#folds].
    NdArray evaluate(Output value) {
        return evaluator.apply(value);
    }

    /// The elements of an integer value that [#folds]. Where only a device can tell them, it is asked.
    long[] valuesOf(Output value) {
        long[] known = value.longs();
        return known != null ? known : evaluate(value).toLongArray();
    }
}
