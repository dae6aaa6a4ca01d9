package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoBroadcast;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.arithmetic.Maximum;
import dev.ovdsl.ops.opset.arithmetic.Power;
import dev.ovdsl.ops.opset.matrix.MatMul;
import dev.ovdsl.ops.opset.reduction.ReduceOp;
import dev.ovdsl.ops.pass.Origins.Origin;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// The CPU fuses a product, a reduction or a normalisation with the chain of elementwise ops after it, whose other
/// operands are constants. This follows such chains, and cuts them before an operand that would be misread.
final class FusedChains {
    private final Origins origins;

    /// The first node of the chain that each value belongs to.
    private final Map<Output, Node> heads = new HashMap<>();

    FusedChains(Origins origins) {
        this.origins = origins;
    }

    /// `node`, or one that reads its operands in a safe way. Its inputs have been followed already.
    Node follow(Node node) {
        if (node.op() instanceof UnaryOp op) {
            return extending(node, op.data());
        }
        if (node.op() instanceof BinaryOp op && op.broadcasting().autoBroadcast() == AutoBroadcast.NUMPY) {
            for (int port = 0; port < 2; port++) {
                Output value = node.inputs().get(port);
                Output other = node.inputs().get(1 - port);
                if (other.shape().isStatic() && isConstant(other) && !isConstant(value)) {
                    Output safe = beside(value, other);
                    return extending(node.withInput(port, safe), safe);
                }
                Node head = headOf(value);
                if (head != null && head.op() instanceof ReduceOp by && measures(by, other)) {
                    return normalising(node, port, head);
                }
            }
        }
        return node;
    }

    /// The fused normalisations take a statistic to have the shape that `keepDims` gives, whatever shape it has.
    private Node normalising(Node node, int port, Node reduction) {
        Output statistic = node.inputs().get(port);
        Shape kept = reduction
                .with(reduction.inputs(), Map.of("keep_dims", true))
                .output()
                .shape();
        if (!withoutLeadingOnes(statistic.shape()).equals(withoutLeadingOnes(kept))) {
            return node.withInput(port, Barriers.unfused(statistic));
        }
        heads.put(node.output(), node);
        return node;
    }

    private static List<Dim> withoutLeadingOnes(Shape shape) {
        return shape.dims().stream().dropWhile(size -> size.is(1)).toList();
    }

    /// Fusions keep a constant's values but not its shape, so it must stretch no axis of `value`. The patterns of
    /// activations take a constant of equal values for a scalar, wherever it stands.
    private Output beside(Output value, Output constant) {
        long[] sizes = constant.shape().toLongArray();
        Node head = headOf(value);
        boolean fusedPerChannel =
                head != null && Arrays.stream(sizes).filter(size -> size != 1).count() == 1;
        boolean misread = stretches(sizes, value)
                ? fusedPerChannel || (isUniform(constant) && !(value.node().op() instanceof Maximum))
                : fusedPerChannel && confusesChannels(head, sizes);
        return misread ? Barriers.unfused(value) : value;
    }

    /// After a product of more than three axes, the CPU applies a vector for axis 1 along the last.
    private static boolean confusesChannels(@Nullable Node head, long[] sizes) {
        if (head == null || !(head.op() instanceof MatMul)) {
            return false;
        }
        Shape shape = head.output().shape();
        long last = sizes[sizes.length - 1];
        return shape.hasRank()
                && shape.rank() > 3
                && (last == 1 || !shape.dim(-1).is(last));
    }

    private static boolean stretches(long[] sizes, Output value) {
        return IntStream.rangeClosed(1, sizes.length)
                .anyMatch(back -> sizes[sizes.length - back] > 1
                        && (back > value.shape().rank()
                                || !value.shape().dim(-back).is(sizes[sizes.length - back])));
    }

    private boolean isUniform(Output constant) {
        NdArray known = origins.unmoved(constant).constant();
        return known == null
                ? constant.shape().elements().is(1)
                : LongStream.range(1, known.size()).allMatch(i -> known.getDouble(i) == known.getDouble(0));
    }

    /// Whether this reduces `value` or its square.
    private static boolean measures(ReduceOp statistic, Output value) {
        return statistic.data() == value
                || (statistic.data().node().op() instanceof BinaryOp square
                        && (square instanceof Power || square.a() == square.b())
                        && square.a() == value);
    }

    private Node extending(Node node, Output value) {
        Node head = headOf(value);
        if (head != null) {
            heads.put(node.output(), head);
        }
        return node;
    }

    /// OpenVINO drops reshapes and casts, or moves elementwise ops before them.
    private @Nullable Node headOf(Output value) {
        Output source = origins.unmoved(value);
        Operation op = source.node().op();
        return op instanceof MatMul || op instanceof ReduceOp ? source.node() : heads.get(source);
    }

    private boolean isConstant(Output value) {
        return origins.of(value) == Origin.CONSTANTS;
    }
}
