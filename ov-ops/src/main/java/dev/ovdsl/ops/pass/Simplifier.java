package dev.ovdsl.ops.pass;

import static java.util.Objects.requireNonNull;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.opset.shape.Identity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// All simplifications as one rule, so that they take one sweep.
final class Simplifier implements Rule {
    private final EqualNodes equalNodes;
    private final EqualSizes equalSizes = new EqualSizes();
    private final Shortcuts shortcuts = new Shortcuts(array -> shared(Constant.of(array)));
    private boolean metIdentityOrBody;

    Simplifier(int expectedNodes) {
        equalNodes = new EqualNodes(expectedNodes);
    }

    @Override
    public @Nullable List<Output> apply(Node node) {
        metIdentityOrBody |= node.op() instanceof Identity || Bodies.hasBody(node);
        if (!node.inputs().isEmpty() && node.op().isPure() && !isDecompression(node)) {
            List<Output> simpler = isKnown(node) ? folded(node) : Empties.of(node);
            simpler = simpler == null ? shortened(node) : simpler;
            if (simpler != null) {
                return simpler;
            }
        }
        Node first = equalNodes.first(node);
        return first == node ? null : first.outputs();
    }

    @Override
    public Rule forBody() {
        return new Simplifier(0);
    }

    /// Whether [Labels#settle] could find anything to do among the nodes so far.
    boolean metIdentityOrBody() {
        return metIdentityOrBody;
    }

    private @Nullable List<Output> shortened(Node node) {
        long before = Node.lastSerial();
        Output shorter = shortcuts.of(node);
        if (!Labels.has(node)) {
            Output value = shorter == null ? node.output() : shorter;
            value = equalSizes.first(value.node().serial() > before ? shared(value) : value);
            return value == node.output() ? null : List.of(value);
        }
        if (shorter == null || node.op() instanceof Identity) {
            return null;
        }
        // A step that changes nothing stays if it would only give way to an Identity that carries its label.
        return shorter.node().serial() > before || Labels.canInherit(shorter.node()) ? List.of(shorter) : null;
    }

    private List<Output> folded(Node node) {
        var constants = new ArrayList<Output>();
        for (Output output : node.outputs()) {
            long[] values = requireNonNull(knownValues(output));
            Output constant =
                    Constant.of(NdArray.of(output.type(), values, output.shape().toLongArray()));
            constants.add(Labels.has(node) ? constant : shared(constant));
        }
        return constants;
    }

    private Output shared(Output value) {
        return equalNodes.first(value.node()).output();
    }

    private static boolean isKnown(Node node) {
        for (int i = 0; i < node.outputs().size(); i++) {
            long[] values = knownValues(node.outputs().get(i));
            // The extremes also stand for numbers that 64 signed bits cannot hold.
            if (values == null || Arrays.stream(values).anyMatch(v -> v == Long.MAX_VALUE || v == Long.MIN_VALUE)) {
                return false;
            }
        }
        return true;
    }

    /// An empty tensor is known too, and several of the CPU plugin's ops kill the process on one with static sizes.
    private static long @Nullable [] knownValues(Output output) {
        boolean empty = output.shape().isEmpty() && output.shape().isStatic() && output.type() != ElementType.STRING;
        return empty ? new long[0] : output.longs();
    }

    private static boolean isDecompression(Node node) {
        return !node.metadata().isEmpty() && node.metadata().has(RtInfo.DECOMPRESSION.key());
    }
}
