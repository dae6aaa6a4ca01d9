package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoBroadcast;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.convolution.BinaryConvolution;
import dev.ovdsl.ops.opset.image.InterpolateOp;
import dev.ovdsl.ops.opset.image.Sampling;
import dev.ovdsl.ops.opset.indexing.Slice;
import dev.ovdsl.ops.opset.indexing.SliceScatter;
import dev.ovdsl.ops.opset.indexing.StridedSlice;
import dev.ovdsl.ops.opset.pooling.AdaptiveMaxPool;
import dev.ovdsl.ops.opset.shape.SplittingOp;
import dev.ovdsl.ops.opset.signal.FourierOp;
import dev.ovdsl.ops.opset.signal.Irdft;
import dev.ovdsl.ops.opset.signal.Rdft;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Finds the forms of ops on which the CPU plugin is silently wrong, kills the process, or fails without saying where,
/// and for which `Passes.forCpu` has no other spelling.
record CpuTraps(Folding folding) implements CompileChecks.Check {
    /// The ops whose `pdpd` broadcasting the plugin carries out. The others it broadcasts by NumPy's rule.
    private static final Set<String> KNOW_PDPD = Set.of("Add", "Multiply", "FloorMod", "Power", "Maximum", "Minimum");

    private static final Set<Sampling.Mode> UNSMOOTHED =
            Set.of(Sampling.Mode.LINEAR, Sampling.Mode.LINEAR_ONNX, Sampling.Mode.CUBIC);

    @Override
    public @Nullable String problem(Node node) {
        return switch (node.op()) {
            case BinaryOp op
            when isMisaligned(op) && !KNOW_PDPD.contains(node.type().name()) && runs(node) ->
                "the CPU ignores its pdpd axis. Unsqueeze the second input and broadcast by NumPy's rule";
            case SliceScatter op
            when isStatic(node) && !(folds(op.start()) && folds(op.stop()) && folds(op.step())) ->
                "with static shapes the CPU misreads limits that are not constant, or kills the process. Use Tensor's set";
            case Slice _, StridedSlice _, SplittingOp _
            when node.inputs().getFirst().type() == STRING && runs(node) ->
                "cutting strings kills the process on the CPU. Use Gather, or Tensor's get or split";
            case InterpolateOp op
            when op.sampling().antialias() && UNSMOOTHED.contains(op.sampling().mode()) && shrinks(node) ->
                "the CPU ignores antialias. Use the mode bilinear_pillow or bicubic_pillow";
            case AdaptiveMaxPool op
            when op.indexElementType() == I64 -> "the CPU has no i64 indices here. Set index_element_type to i32";
            case FourierOp op
            when (op instanceof Rdft || op instanceof Irdft) && hasOpenSize(op) ->
                "the CPU takes no signal size of -1. Give the size itself";
            case BinaryConvolution op
            when op.data().shape().dim(1).isStatic() && op.data().shape().dim(1).value() % Byte.SIZE != 0 ->
                "the CPU gives other results from run to run unless the number of channels is a multiple of 8";
            default -> null;
        };
    }

    private boolean folds(@Nullable Output value) {
        return value == null || folding.folds(value);
    }

    private boolean runs(Node node) {
        return !folds(node.outputs().getFirst());
    }

    private static boolean isMisaligned(BinaryOp op) {
        int axis = op.broadcasting().broadcastAxis();
        return op.broadcasting().autoBroadcast() == AutoBroadcast.PDPD
                && axis != -1
                && !op.b().shape().elements().is(1)
                && op.a().shape().hasRank()
                && op.b().shape().hasRank()
                && axis + op.b().shape().rank() != op.a().shape().rank();
    }

    /// The plugin prepares such a node once, while compiling, when its inputs hold nothing yet.
    private static boolean isStatic(Node node) {
        return node.output().shape().isStatic()
                && node.inputs().stream().allMatch(input -> input.shape().isStatic());
    }

    /// Whether some axis of the result may be smaller than that of the first input.
    private static boolean shrinks(Node node) {
        Shape before = node.inputs().getFirst().shape();
        Shape after = node.output().shape();
        return !after.hasRank()
                || IntStream.range(0, after.rank())
                        .anyMatch(axis -> !after.dim(axis).equals(before.dim(axis))
                                && after.dim(axis).min() < before.dim(axis).max());
    }

    private static boolean hasOpenSize(FourierOp op) {
        Output sizes = op.signalSize();
        long[] known = sizes == null ? null : sizes.longs();
        return known != null && Longs.contains(known, -1);
    }
}
