package dev.ovdsl.dsl;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.pass.SafeForms;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/// The ways to rearrange a [Tensor]. A negative axis counts from the end.
///
/// A size is a number, the name of a size, or an integer tensor such as `x.size("tokens")`; a `Shape`, a list or a
/// vector stands for several.
public sealed interface TensorShaping extends Operand permits Tensor {
    /// The same elements in another shape. One size may be -1, for whatever is left.
    default Tensor reshape(Object... sizes) {
        return Tensor.of(SizeOperands.reshape(output(), sizes));
    }

    /// This stretched to the given sizes, by NumPy's rule.
    default Tensor broadcastTo(Object... sizes) {
        Output target = SizeOperands.vector(output(), sizes);
        return Positions.rearranged(Tensor.of(this), whole -> ShapeOps.broadcast(whole, target));
    }

    /// The axes in the given order; reversed if none is given.
    default Tensor transpose(int... order) {
        int rank = shape().rank();
        int[] axes = order.length == 0
                ? IntStream.range(0, rank).map(axis -> rank - 1 - axis).toArray()
                : Axes.normalize(Arrays.stream(order).asLongStream().toArray(), rank);
        boolean unchanged = Arrays.equals(axes, IntStream.range(0, rank).toArray());
        return unchanged ? Tensor.of(this) : Tensor.of(ShapeOps.transpose(output(), axes));
    }

    /// The axes reversed, as NumPy's `.T`.
    @SuppressWarnings("checkstyle:MethodName")
    default Tensor T() {
        return transpose();
    }

    /// Two axes exchanged.
    default Tensor swapAxes(int first, int second) {
        int[] order = IntStream.range(0, shape().rank()).toArray();
        order[shape().axis(first)] = shape().axis(second);
        order[shape().axis(second)] = shape().axis(first);
        return transpose(order);
    }

    /// All elements in one axis.
    default Tensor flatten() {
        return reshape(-1);
    }

    /// The axes from `first` to `last`, both included, made one.
    default Tensor flatten(int first, int last) {
        int from = shape().axis(first);
        int to = shape().axis(last) + 1;
        Problem.require(from < to, "flatten: axis %d comes after axis %d", first, last);
        if (to - from == 1) {
            return Tensor.of(this);
        }
        Output merged =
                SizeOperands.product(output(), IntStream.range(from, to).boxed().toList());
        return reshape(SizeOperands.list(output(), 0, from), merged, SizeOperands.list(output(), to, shape().rank()));
    }

    /// Without the given axes, which must have size 1; with none given, without all that are known to.
    default Tensor squeeze(int... axes) {
        int[] dropped = axes.length > 0
                ? axes
                : IntStream.range(0, shape().rank())
                        .filter(axis -> shape().dim(axis).is(1))
                        .toArray();
        for (int axis : dropped) {
            Problem.require(shape().dim(axis).canBe(1), "squeeze: axis %d of %s does not have size 1", axis, this);
        }
        return dropped.length == 0
                ? Tensor.of(this)
                : Tensor.of(ShapeOps.squeeze(output(), options -> options.axes(dropped)));
    }

    /// With new axes of size 1 at the given places of the result.
    default Tensor unsqueeze(int... axes) {
        return axes.length == 0 ? Tensor.of(this) : Tensor.of(ShapeOps.unsqueeze(output(), axes));
    }

    /// This followed by `other` along an axis.
    default Tensor append(Object other, int axis) {
        return Tensor.concat(Arrays.asList(this, other), axis);
    }

    /// Equal parts along an axis.
    default List<Tensor> split(int parts, int axis) {
        return Positions.parts(Tensor.of(this), whole -> ShapeOps.split(whole, axis, parts));
    }

    /// Parts of the given sizes along an axis. One size may be -1, for whatever is left.
    default List<Tensor> split(List<?> sizes, int axis) {
        Output lengths = SizeOperands.vector(output(), sizes);
        return Positions.parts(Tensor.of(this), whole -> ShapeOps.variadicSplit(whole, axis, lengths));
    }

    /// This repeated along each of its last axes.
    default Tensor tile(Object... repeats) {
        Output counts = SizeOperands.vector(output(), repeats);
        List<Dim> known = counts.values();
        Problem.require(
                known == null || known.stream().allMatch(count -> count.max() >= 0),
                "tile: a count is negative in %s",
                known);
        return Positions.rearranged(Tensor.of(this), whole -> ShapeOps.tile(whole, counts));
    }

    /// With zeros added: `before` and `after` have a count for each axis.
    default Tensor pad(List<?> before, List<?> after) {
        return pad(before, after, 0);
    }

    /// With `value` added: `before` and `after` have a count for each axis, and a negative count cuts.
    default Tensor pad(List<?> before, List<?> after, Object value) {
        Tensor filling = Tensor.constant(value, type());
        Problem.require(filling.shape().canHaveRank(0), "pad: the value must be a scalar, not %s", filling);
        Output begin = SizeOperands.vector(output(), before);
        Output bare = ShapeOps.pad(
                output(), begin, SizeOperands.vector(output(), after), options -> options.padValue(filling));
        return Tensor.of(SafeForms.padded(bare.node()));
    }

    /// With `value` added along one axis.
    default Tensor pad(int axis, Object before, Object after, Object value) {
        var begin = new ArrayList<Object>(Collections.nCopies(shape().rank(), 0));
        var end = new ArrayList<>(begin);
        begin.set(shape().axis(axis), before);
        end.set(shape().axis(axis), after);
        return pad(begin, end, value);
    }
}
