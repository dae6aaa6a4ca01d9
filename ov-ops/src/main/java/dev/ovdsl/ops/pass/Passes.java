package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import java.util.List;

/// The passes that `Graph.build()` runs, and that `compile` does.
public final class Passes {
    private Passes() {}

    /// A model with the same results and no needless steps; `model` itself if it has none.
    ///
    /// Steps that change nothing are skipped, and chains of reshapes, transposes, broadcasts and casts are merged.
    /// Equal nodes and equal sizes are shared, known sizes become constants, and what no output needs is dropped.
    /// Inputs, outputs, the names of the nodes that stay, and weight decompression are kept.
    public static Model simplify(Model model) {
        var simplifier = new Simplifier(model.nodes().size());
        Model swept = Rewriter.rewrite(model, simplifier);
        Model simple = swept == model && !simplifier.metIdentityOrBody() ? model : Labels.settle(swept);
        List<Node> sinks = LiveState.needed(simple.outputs(), simple.sinks());
        return sinks.size() == simple.sinks().size()
                ? simple
                : Model.of(simple.name(), simple.inputs(), simple.outputs(), sinks, simple.info());
    }

    /// A model with the same results, without the forms of ops that the CPU plugin gets wrong or dies of; `model`
    /// itself if it has none. A position out of range that the plugin would not notice fails the call.
    public static Model forCpu(Model model) {
        var origins = new Origins();
        Model safe = model;
        // Each sweep also sees the nodes that the earlier ones made.
        for (Rule rule : List.<Rule>of(
                new CpuRule(false),
                new SafePermutations(origins),
                new SafePairs(origins),
                new SafeFusions(origins),
                new SafeConstants(origins),
                new SafeOperands(origins),
                SafeBroadcasts::of)) {
            safe = Rewriter.rewrite(safe, rule);
        }
        return safe;
    }
}
