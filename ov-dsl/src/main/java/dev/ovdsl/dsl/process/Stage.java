package dev.ovdsl.dsl.process;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.image.ImageOps;
import java.util.Arrays;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// An input on its way from the caller to the model.
final class Stage {
    private final @Nullable Layout callersLayout;
    private @Nullable Layout layout;
    private @Nullable Placement placement;
    private Tensor value;
    private boolean bytes;

    Stage(Tensor value, @Nullable Layout layout) {
        this.value = value;
        this.layout = layout;
        this.callersLayout = layout;
        this.bytes = value.type() == U8;
    }

    static Layout known(@Nullable Layout layout) {
        return Problem.orFail(
                layout, "the model does not say what its axes are; give them, as in modelLayout(\"NCHW\")");
    }

    /// `x` in another type. Floats become the nearest integer that the type holds.
    static Tensor convert(Tensor x, ElementType type) {
        if (!x.type().isFloat() || !type.isInteger()) {
            return x.cast(type);
        }
        Tensor whole = x.cast(F32).round();
        if (type.bits() < Integer.SIZE) {
            long lowest = type.isSigned() ? -(1L << (type.bits() - 1)) : 0;
            whole = whole.clamp(lowest, lowest + (1L << type.bits()) - 1);
        }
        return whole.cast(type);
    }

    @Nullable
    Placement placement() {
        return placement;
    }

    void recolor(ColorFormat from, ColorFormat to) {
        if (from == ColorFormat.NV12) {
            value = Tensor.of(to == ColorFormat.RGB ? ImageOps.nv12ToRgb(value) : ImageOps.nv12ToBgr(value));
        } else if (from != to) {
            value = value.gather(new int[] {2, 1, 0}, known(layout).axis('C'));
        }
    }

    void reshape(UnaryOperator<Picture> geometry) {
        Tensor pixels = in(Layout.NHWC);
        Placement before = placement == null ? Placement.whole(pixels.size(1), pixels.size(2)) : placement;
        Picture after = geometry.apply(new Picture(pixels, before, bytes));
        value = after.pixels();
        placement = after.placement();
        layout = Layout.NHWC;
    }

    /// Combines the value with one number, or with one for each channel.
    void combine(String step, double[] numbers, BinaryOperator<Tensor> op) {
        Tensor floats = value.type().isFloat() && value.type().bits() >= Float.SIZE ? value : value.cast(F32);
        long[] shape = numbers.length == 1 ? new long[0] : perChannel(step, numbers.length);
        value = op.apply(floats, Tensor.constant(NdArray.of(floats.type(), numbers, shape)));
        bytes = false;
    }

    void apply(Function<Tensor, ? extends Operand> step) {
        value = Tensor.of(Problem.orFail(step.apply(in(callersLayout)), "a custom step returned null"));
        layout = callersLayout;
        bytes = value.type() == U8;
    }

    Tensor in(@Nullable Layout target) {
        return target == null || target.equals(layout) ? value : known(layout).convert(value, target);
    }

    private long[] perChannel(String step, int count) {
        int axis = known(layout).axis('C');
        Dim channels = value.shape().dim(axis);
        Problem.require(channels.canBe(count), "%s has %d values for %s channels", step, count, channels);
        long[] shape = new long[value.rank()];
        Arrays.fill(shape, 1);
        shape[axis] = count;
        return shape;
    }
}
