package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.shape.Identity;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The passes that `Graph.build()` runs.
public final class Passes {
    private Passes() {}

    /// A model with the same results and names and no needless steps; `model` itself if it has none.
    public static Model simplify(Model model) {
        return Labels.settle(Rewriter.rewrite(model, new Simplifier(model.nodes().size())));
    }

    private static final class Simplifier implements Rule {
        private final EqualNodes equal;

        Simplifier(int expected) {
            equal = new EqualNodes(expected);
        }

        @Override
        public @Nullable List<Output> apply(Node node) {
            if (node.op() instanceof Identity && !Labels.has(node)) {
                return node.inputs();
            }
            Node first = equal.first(node);
            return first == node ? null : first.outputs();
        }

        @Override
        public Rule forBody() {
            return new Simplifier(0);
        }
    }
}
