package dev.ovdsl.dsl;

import dev.ovdsl.ops.Operand;

/// The reductions of a [Tensor]. With no axes given they run over all, and a negative axis counts from the end. The
/// reduced axes are dropped, unless the call follows [#keepDims()].
public sealed interface TensorReductions extends Operand permits Tensor, Reduction.KeepingDims {
    /// This tensor for a reduction that leaves its axes in place with size 1: `x.keepDims().mean(-1)`.
    default TensorReductions keepDims() {
        return new Reduction.KeepingDims(output());
    }

    /// The sum, which is exact for integers. Booleans and integers under 32 bits are summed as i32.
    default Tensor sum(int... axes) {
        return Reduction.of(this, axes).sum();
    }

    /// The product, which is exact for integers. Booleans and integers under 32 bits are multiplied as i32.
    default Tensor prod(int... axes) {
        return Reduction.of(this, axes).product();
    }

    /// The mean; NaN over nothing.
    default Tensor mean(int... axes) {
        return Reduction.of(this, axes).mean();
    }

    /// The largest element; NaN if any is.
    default Tensor max(int... axes) {
        return Reduction.of(this, axes).extreme(true);
    }

    /// The smallest element; NaN if any is.
    default Tensor min(int... axes) {
        return Reduction.of(this, axes).extreme(false);
    }

    /// Whether any element is true, or not zero.
    default Tensor any(int... axes) {
        return Reduction.of(this, axes).any();
    }

    /// Whether every element is true, or not zero.
    default Tensor all(int... axes) {
        return Reduction.of(this, axes).all();
    }

    /// The mean squared distance from the mean. It divides by N, as NumPy does by default.
    default Tensor variance(int... axes) {
        return Reduction.of(this, axes).variance();
    }

    /// The square root of the [#variance].
    default Tensor std(int... axes) {
        return variance(axes).sqrt();
    }

    /// `log(sum(exp(x)))`, without overflow.
    default Tensor logSumExp(int... axes) {
        return Reduction.of(this, axes).logSumExp();
    }

    /// The i64 index of the first largest element, or of the first NaN. Over several axes it is an index into them
    /// flattened.
    default Tensor argMax(int... axes) {
        return Reduction.of(this, axes).indexOfExtreme(true);
    }

    /// The i64 index of the first smallest element, or of the first NaN. Over several axes it is an index into them
    /// flattened.
    default Tensor argMin(int... axes) {
        return Reduction.of(this, axes).indexOfExtreme(false);
    }
}
