package dev.ovdsl.runtime;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.opset.control.Assign;
import dev.ovdsl.ops.opset.control.Loop;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.ReadValue;
import dev.ovdsl.ops.opset.control.TensorIterator;
import dev.ovdsl.ops.opset.shape.Identity;
import dev.ovdsl.ops.opset.shape.ReshapingOp;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Like [CpuTraps], for the ops that hand values on to their next step or call: variables and loops.
final class FeedbackTraps implements CompileChecks.Check {
    private static final String OVERWRITES =
            "the CPU overwrites a carried value before it hands it on to another. Use Flow's loops, or Feedback.carried";

    private final Folding folding;
    private final Set<String> assigned = new HashSet<>();
    private final Set<String> ofOpenShape = new HashSet<>();

    FeedbackTraps(Model model, Folding folding) {
        this.folding = folding;
        for (Node node : model.sinks().isEmpty() ? List.<Node>of() : model.nodes()) {
            if (node.op() instanceof Assign op) {
                assigned.add(op.variableId());
            } else if (node.op() instanceof ReadValue op && !op.variableShape().isStatic()) {
                ofOpenShape.add(op.variableId());
            }
        }
    }

    @Override
    public @Nullable String problem(Node node) {
        return switch (node.op()) {
            case ReadValue op
            when !assigned.contains(op.variableId()) ->
                "the CPU cannot read a variable that has no Assign. Assign it its own value";
            case Assign op
            when folding.folds(op.newValue()) || memoryOf(op.newValue()).op() instanceof Parameter ->
                "the CPU loses a constant or an input that is stored as it is. Use Graph's variable, or Feedback.stored";
            case Assign op
            when ofOpenShape.contains(op.variableId()) && looksStatic(op.newValue()) ->
                "the CPU cannot store a static shape in a dynamic variable. Use Graph's variable, or Feedback.stored";
            case Loop op when overwrites(op.body(), op.portMap(), op.trips()) -> OVERWRITES;
            case TensorIterator op when overwrites(op.body(), op.portMap(), op.trips()) -> OVERWRITES;
            default -> null;
        };
    }

    /// What an AssumeShape states is hidden from the runtime.
    private static boolean looksStatic(Output value) {
        Output seen = value;
        while (seen.node().op() instanceof BuildOnly) {
            seen = seen.node().inputs().getFirst();
        }
        return seen.shape().isStatic();
    }

    /// Between trips the plugin copies one result after the other to its parameter, in the order of the inputs.
    private static boolean overwrites(Model body, PortMap ports, Dim trips) {
        var changed = new HashSet<Node>();
        for (PortMap.In feed : ports.inputs().stream()
                .sorted(Comparator.comparingInt(PortMap.In::input))
                .toList()) {
            if (feed instanceof PortMap.Carried carried) {
                Node from = memoryOf(body.outputs().get(carried.result()).value());
                Node to = body.inputs().get(carried.parameter()).value().node();
                if (changed.contains(from)) {
                    return trips.max() > 1;
                }
                if (from != to) {
                    changed.add(to);
                }
            }
        }
        return false;
    }

    /// The node in whose memory the value lies.
    private static Node memoryOf(Output value) {
        Node source = value.node();
        while (source.op() instanceof Identity
                || source.op() instanceof ReshapingOp
                || source.op() instanceof BuildOnly) {
            source = source.inputs().getFirst().node();
        }
        return source;
    }
}
