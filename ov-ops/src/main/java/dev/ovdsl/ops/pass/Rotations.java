package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.arithmetic.Add;
import dev.ovdsl.ops.opset.arithmetic.Multiply;
import dev.ovdsl.ops.opset.arithmetic.Negative;
import dev.ovdsl.ops.opset.arithmetic.Subtract;
import dev.ovdsl.ops.opset.indexing.Slice;
import dev.ovdsl.ops.opset.indexing.SlicingOp;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.SplittingOp;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// The CPU takes `x * cos + concat(-x2, x1) * sin` for a rotary position embedding, and has a kernel for it that needs
/// floats, two equal halves in their order, and tables that are as wide as `x` and do not stretch it.
final class Rotations {
    private Rotations() {}

    /// Whether `node` is such a sum, and is seen to be no case for that kernel.
    static boolean isMistaken(Node node) {
        if (!(node.op() instanceof Add || node.op() instanceof Subtract)
                || !node.inputs().stream().allMatch(term -> term.node().op() instanceof Multiply)) {
            return false;
        }
        List<Output> factors = node.inputs().stream()
                .flatMap(term -> term.node().inputs().stream())
                .toList();
        return factors.stream()
                .anyMatch(turned -> turned.node().op() instanceof Concat halves
                        && isTurned(halves)
                        && !(turned.type().isFloat()
                                && areHalves(
                                        halves.inputs().getFirst(),
                                        halves.inputs().getLast(),
                                        node.output().shape())
                                && factors.stream().allMatch(factor -> fits(factor.shape(), turned.shape()))));
    }

    private static boolean isTurned(Concat halves) {
        if (halves.inputs().size() != 2) {
            return false;
        }
        Operation negated = halves.inputs().getFirst().node().op();
        Operation kept = halves.inputs().getLast().node().op();
        return (negated instanceof Negative || negated instanceof BinaryOp)
                && (kept instanceof SlicingOp || kept instanceof SplittingOp);
    }

    private static boolean areHalves(Output negated, Output kept, Shape whole) {
        boolean keepsFirst = kept.node().op() instanceof Slice op
                ? Neighbours.mayStartAtZero(op)
                : kept.equals(kept.node().outputs().getFirst());
        return keepsFirst
                && !negated.node().inputs().contains(kept)
                && Stream.of(negated, kept)
                        .allMatch(half -> half.shape().dim(-1).times(2).canBe(whole.dim(-1)));
    }

    private static boolean fits(Shape table, Shape x) {
        return table.rank() > 0
                && table.rank() <= x.rank()
                && !table.dim(-1).is(1)
                && IntStream.range(-table.rank(), -1).noneMatch(axis -> stretches(table.dim(axis), x.dim(axis)));
    }

    private static boolean stretches(Dim table, Dim x) {
        return x.is(1) ? !table.is(1) : x.canBe(1) && !table.canBe(1);
    }
}
