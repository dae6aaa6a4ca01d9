package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import java.util.Arrays;
import java.util.List;

/// The ways to pick, replace, order and encode the elements of a [Tensor]. A negative index counts from the end.
public sealed interface TensorIndexing extends Operand permits Tensor {
    /// A part, in NumPy's spelling: `x.get("1:-1, ::2, None, ...")`.
    default Tensor get(String index) {
        return Slicer.read(Tensor.of(this), IndexSyntax.parse(index));
    }

    /// A part, by typed indices, which may be run-time values: `x.get(all(), to(n))`.
    default Tensor get(Index... indices) {
        return Slicer.read(Tensor.of(this), Arrays.asList(indices));
    }

    /// A new tensor in which the part at `index`, in NumPy's spelling, is `value`. The value is broadcast to the part
    /// and takes this tensor's type.
    default Tensor set(String index, Object value) {
        return set(IndexSyntax.parse(index), value);
    }

    /// Like [#set(String, Object)], by typed indices. A run-time position out of range fails the call.
    default Tensor set(List<Index> indices, Object value) {
        return Slicer.write(Tensor.of(this), indices, value);
    }

    /// The slices at `indices` along an axis, as NumPy's `take`. A constant index out of range is an error; one that
    /// is only known at run time reads zeros.
    default Tensor gather(Object indices, int axis) {
        return Tensor.of(IndexingOps.gather(output(), indices, axis));
    }

    /// For each element of `indices`, the one that it points to along an axis, as NumPy's `take_along_axis`.
    default Tensor gatherElements(Object indices, int axis) {
        return Tensor.of(IndexingOps.gatherElements(output(), indices, options -> options.axis(axis)));
    }

    /// The running sum along an axis. Booleans and integers under 32 bits are summed as i32.
    default Tensor cumSum(int axis) {
        ElementType type = type().isFloat() || type().bits() >= Integer.SIZE ? Promotion.numeric(type()) : I32;
        return Tensor.of(ArithmeticOps.cumSum(Tensor.of(this).cast(type), options -> options.axis(axis)));
    }

    /// In ascending order along an axis, with NaN last.
    default Tensor sort(int axis) {
        return Ordering.top(Tensor.of(this), SizeOperands.ofAxis(output(), axis), axis, false)
                .values();
    }

    /// The i64 indices that sort an axis. Equal elements keep their order.
    default Tensor argSort(int axis) {
        return Ordering.top(Tensor.of(this), SizeOperands.ofAxis(output(), axis), axis, false)
                .indices();
    }

    /// The `k` largest elements along an axis, largest first, with their indices. Equal elements keep their order.
    default Ranked topK(Object k, int axis) {
        return Ordering.top(Tensor.of(this), k, axis, true);
    }

    /// A new last axis of size `depth` in f32: 1 at each element's value and 0 elsewhere. A value outside the range
    /// gives only zeros.
    default Tensor oneHot(Object depth) {
        Problem.require(type().isInteger(), "oneHot needs integers, not %s", this);
        Problem.require(
                !(depth instanceof Number number) || number.doubleValue() >= 1,
                "oneHot: the depth %s is not positive",
                depth);
        return Tensor.of(this)
                .unsqueeze(-1)
                .equal(Tensor.range(Tensor.constant(depth, I64)))
                .cast(F32);
    }

    /// The i64 bucket of each element among ascending `boundaries`, as NumPy's `digitize`: the number of boundaries
    /// that are at most the element. NaN goes to the last bucket.
    default Tensor bucketize(Object boundaries) {
        return Buckets.byBoundaries(Tensor.of(this), boundaries);
    }

    /// The i64 bucket, from 0 up to `buckets`, of each integer or string. [Buckets#hash(int, int)] and
    /// [Buckets#hash(String, int)] give the same in plain Java.
    default Tensor hashBucket(int buckets) {
        return Buckets.byHash(Tensor.of(this), buckets);
    }
}
