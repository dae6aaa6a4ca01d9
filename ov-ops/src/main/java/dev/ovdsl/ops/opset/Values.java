package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Rules for the elements that small integer and boolean tensors carry (see [Output#values()]).
///
/// A value is stated only if constant folding and the CPU agree on it. The CPU computes i64 as i32, and passes
/// integers through f32 in several ops.
public final class Values {
    /// A boolean that is not known.
    public static final Dim EITHER = Dim.between(0, 1);

    private static final long EXACT_IN_F32 = 1L << 24;

    private Values() {}

    /// Applies `rule` to each element; null if nothing is known of them.
    public static @Nullable List<Dim> map(Output input, UnaryOperator<Dim> rule) {
        List<Dim> values = input.values();
        return values == null ? null : values.stream().map(rule).toList();
    }

    /// What is known of `input` once it is broadcast to `count` elements.
    public static List<Dim> spread(Output input, int count) {
        List<Dim> values = input.values();
        // Every u64 beyond a long is carried as the same number, so nothing can be computed from it.
        if (values != null && !(input.type() == ElementType.U64 && values.contains(Dim.of(Dim.UNBOUNDED)))) {
            if (values.size() == count) {
                return values;
            }
            if (values.size() == 1) {
                return Collections.nCopies(count, values.getFirst());
            }
        }
        return Collections.nCopies(count, unknown(input.type()));
    }

    /// An element of which only the type is known.
    public static Dim unknown(ElementType type) {
        if (type == ElementType.BOOLEAN) {
            return EITHER;
        }
        return type.isSigned() ? Dim.ANY_VALUE : Dim.UNKNOWN;
    }

    /// A boolean that is surely true, surely false or, if neither is said, unknown.
    public static Dim truth(boolean surely, boolean surelyNot) {
        return surely ? Dim.ONE : surelyNot ? Dim.of(0) : EITHER;
    }

    /// The opposite of a boolean.
    public static Dim not(Dim truth) {
        return Dim.ONE.minus(truth);
    }

    /// `value` if it can fit 32 bits, and else unknown: it would wrap at run time but not when folded.
    public static Dim in32Bits(Dim value) {
        return value.min() <= Integer.MAX_VALUE && value.max() >= Integer.MIN_VALUE ? value : Dim.ANY_VALUE;
    }

    /// Whether the number comes back from f32 unchanged. One that can be small is taken to be, as sizes are.
    public static boolean survivesF32(Dim value) {
        return value.min() <= EXACT_IN_F32 && value.max() >= -EXACT_IN_F32;
    }

    /// The size in an input that holds exactly one.
    public static Dim size(Output input, String name) {
        requireOne(input, name);
        return Entries.atLeast(Entries.of(input, 1, name).getFirst(), 0, name);
    }

    /// The shape that a vector of sizes describes.
    public static Shape shape(Output input, String name) {
        List<Dim> sizes = Entries.of(input);
        return sizes == null
                ? Shape.UNKNOWN_RANK
                : Shape.ofDims(sizes.stream()
                        .map(size -> Entries.atLeast(size, 0, name))
                        .toList());
    }

    /// Checks that an input holds exactly one element.
    public static void requireOne(Output input, String name) {
        require(input.shape().elements().canBe(1), "%s must hold one number, not %s", name, input.shape());
    }
}
