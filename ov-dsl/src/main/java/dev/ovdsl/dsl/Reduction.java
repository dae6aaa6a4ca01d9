package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.I32;

import com.google.common.primitives.Ints;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.indexing.ScatterElementsUpdate;
import dev.ovdsl.ops.opset.logic.LogicOps;
import dev.ovdsl.ops.opset.reduction.ReductionOps;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// One reduction of `x` over `axes`, which are counted from the start and sorted.
record Reduction(Tensor x, List<Integer> axes, boolean keep) {
    /// A tensor whose next reduction keeps its axes.
    record KeepingDims(Output output) implements TensorReductions {}

    static Reduction of(TensorReductions source, int[] given) {
        int rank = source.shape().rank();
        IntStream axes = given.length == 0
                ? IntStream.range(0, rank)
                : Arrays.stream(
                        Axes.distinct(Arrays.stream(given).asLongStream().toArray(), rank));
        return new Reduction(Tensor.of(source), axes.sorted().boxed().toList(), source instanceof KeepingDims);
    }

    Tensor sum() {
        return x.type().isFloat()
                ? Tensor.of(ReductionOps.reduceSum(fractional(), axes, options -> options.keepDims(keep)))
                : exactly(ScatterElementsUpdate.Reduction.SUM, 0);
    }

    Tensor product() {
        return x.type().isFloat()
                ? Tensor.of(ReductionOps.reduceProd(fractional(), axes, options -> options.keepDims(keep)))
                : exactly(ScatterElementsUpdate.Reduction.PROD, 1);
    }

    Tensor mean() {
        if (roundsInF32()) {
            // Apart, the high and the low digits have exact sums, so large values that cancel leave the small ones.
            Tensor high = fractional().mul(0x1p-16).round().mul(0x1p16);
            return over(high).sum().add(over(minusExactly(high)).sum()).div(SizeOperands.product(x.output(), axes));
        }
        Tensor values = fractional();
        if (axes.stream().noneMatch(axis -> x.shape().dim(axis).canBe(0))) {
            return Tensor.of(ReductionOps.reduceMean(values, axes, options -> options.keepDims(keep)));
        }
        // ReduceMean gives 0 over nothing.
        return over(values).sum().div(SizeOperands.product(x.output(), axes));
    }

    Tensor variance() {
        Tensor values = fractional();
        if (roundsInF32()) {
            // The second shift makes equal values zeros, whose mean has no rounding error.
            Tensor near = minusExactly(roughMean());
            values = near.sub(new Reduction(near, axes, true).roughMean());
        }
        return over(values.sub(new Reduction(values, axes, true).mean()).square())
                .mean();
    }

    Tensor any() {
        return Tensor.of(ReductionOps.reduceLogicalOr(x.cast(BOOLEAN), axes, options -> options.keepDims(keep)));
    }

    Tensor all() {
        return Tensor.of(ReductionOps.reduceLogicalAnd(x.cast(BOOLEAN), axes, options -> options.keepDims(keep)));
    }

    /// The CPU's ReduceMax rounds integers to f32, drops NaN, and starts from the lowest finite number.
    Tensor extreme(boolean largest) {
        requireElements(largest ? "max" : "min");
        if (x.type() == BOOLEAN) {
            return largest ? any() : all();
        }
        if (!x.type().isFloat()) {
            return restore(Ordering.top(merged().cast(Promotion.numeric(x.type())), 1, -1, largest)
                    .values());
        }
        Tensor values = fractional();
        double farthest = largest ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        Output bare = largest
                ? ReductionOps.reduceMax(values, axes, options -> options.keepDims(keep))
                : ReductionOps.reduceMin(values, axes, options -> options.keepDims(keep));
        Tensor numbers = over(values.equal(farthest)).all().where(farthest, bare);
        return over(values.isNaN()).any().where(Double.NaN, numbers);
    }

    Tensor indexOfExtreme(boolean largest) {
        requireElements(largest ? "argMax" : "argMin");
        return restore(Ordering.indexOfExtreme(merged(), largest));
    }

    Tensor logSumExp() {
        Tensor values = fractional();
        if (isEmpty()) {
            return over(values).sum().log();
        }
        Tensor peak = Tensor.of(ReductionOps.reduceMax(values, axes, options -> options.keepDims(true)));
        Tensor shift = peak.isFinite().where(peak, 0);
        return dropped(
                new Reduction(values.sub(shift).exp(), axes, true).sum().log().add(shift));
    }

    private boolean roundsInF32() {
        return x.type().isInteger() && x.type().bits() >= Integer.SIZE;
    }

    /// A whole f32 number near the mean, with the reduced axes kept.
    private Tensor roughMean() {
        return new Reduction(fractional(), axes, true).mean().add(0.5).floor();
    }

    /// Integers less a whole f32 number, rounded only after the subtraction: each half of their bits fits f32.
    private Tensor minusExactly(Tensor whole) {
        Output low = LogicOps.bitwiseAnd(x, 0xFFFF);
        Tensor high = Tensor.of(LogicOps.bitwiseXor(x, low)).cast(whole.type());
        return high.sub(whole).add(Tensor.of(low).cast(whole.type()));
    }

    /// A result that has kept the reduced axes, without them unless they are wanted.
    private Tensor dropped(Tensor kept) {
        return keep || axes.isEmpty() ? kept : kept.squeeze(Ints.toArray(axes));
    }

    /// The CPU's reductions go through f32; scattering every element onto one place does not.
    private Tensor exactly(ScatterElementsUpdate.Reduction reduction, int identity) {
        ElementType type = x.type().bits() < Integer.SIZE ? I32 : x.type();
        Tensor terms = merged().cast(type);
        if (terms.shape().dim(-1).canBe(0)) {
            terms = terms.pad(-1, 0, 1, identity);
        }
        Tensor start = Tensor.full(identity, type, SizeOperands.with(terms.output(), -1, 1));
        Tensor places = Tensor.zeros(I32, terms.sizes());
        return restore(Tensor.of(
                IndexingOps.scatterElementsUpdate(start, places, terms, -1, options -> options.reduction(reduction))));
    }

    /// `x` with the reduced axes moved to the end and made one.
    private Tensor merged() {
        IntStream kept = IntStream.range(0, x.rank()).filter(axis -> !axes.contains(axis));
        Tensor moved = x.transpose(
                IntStream.concat(kept, axes.stream().mapToInt(axis -> axis)).toArray());
        return axes.isEmpty() ? moved.unsqueeze(-1) : moved.flatten(-axes.size(), -1);
    }

    /// Undoes [#merged] for a result whose last axis has size 1.
    private Tensor restore(Tensor reduced) {
        Tensor dropped = reduced.squeeze(-1);
        return keep ? dropped.unsqueeze(Ints.toArray(axes)) : dropped;
    }

    private Reduction over(Tensor other) {
        return new Reduction(other, axes, keep);
    }

    private Tensor fractional() {
        return x.cast(Promotion.fractional(x.type()));
    }

    private boolean isEmpty() {
        return axes.stream().anyMatch(axis -> x.shape().dim(axis).is(0));
    }

    private void requireElements(String name) {
        Problem.require(!isEmpty(), "%s has no answer over nothing: axes %s of %s are empty", name, axes, x);
    }
}
