package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a [Rewriter] does with each node.
@FunctionalInterface
public interface Rule {
    /// A value for each output of `node`, or null to keep it. The node's inputs are rewritten already, and its scope
    /// is the current one. Nodes made here are not shown to the rule again.
    @Nullable
    List<Output> apply(Node node);

    /// The rule for one body of a branch or a loop; null leaves bodies alone. A rule that remembers nodes returns a
    /// new one, because a body cannot use the nodes around it.
    default @Nullable Rule forBody() {
        return this;
    }
}
