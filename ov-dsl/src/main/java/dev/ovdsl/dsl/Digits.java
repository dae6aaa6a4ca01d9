package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.round;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.lessEqual;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.pass.SafeForms;

/// Rounds f32 values to fewer binary digits by arithmetic alone. The CPU plugin computes 16-bit floats as f32, and so
/// drops a Convert to one in mid-graph.
final class Digits {
    private static final int F32_DIGITS = 24;
    private static final int F16_DIGITS = 11;
    private static final int BF16_DIGITS = 8;

    private Digits() {}

    /// Whether a cast between these types rounds to a 16-bit float.
    static boolean shortens(ElementType from, ElementType to) {
        return (to == F16 || to == BF16) && from.bits() > Byte.SIZE && from.isNumeric();
    }

    /// Casts to f16 or bf16.
    static Output shorten(Output value, ElementType type) {
        NdArray array = value.constant();
        if (array != null && array.region().isEmpty()) {
            return Constant.of(array.cast(type));
        }
        Output x = value.type() == F32 ? value : convert(value, F32);
        Output size = SafeForms.magnitude(x);
        Output rounded = type == F16
                ? select(less(size, 0x1p-14), multiply(round(multiply(x, 0x1p24)), 0x1p-24), leading(x, F16_DIGITS))
                : select(less(size, 0x1p-100), x, leading(x, BF16_DIGITS));
        double overflow = type == F16 ? 0x1.ffep15 : 0x1.ffp127;
        return convert(select(lessEqual(overflow, size), multiply(x, Double.POSITIVE_INFINITY), rounded), type);
    }

    /// The nearest number with so many binary digits, by Veltkamp's splitting. Its products are exact, so it does not
    /// matter whether the device fuses them with the sums.
    static Output leading(Output x, int digits) {
        double scale = Math.scalb(1.0, F32_DIGITS - digits);
        Output small = multiply(x, 1 / scale);
        Output sum = add(x, small);
        return multiply(subtract(sum, subtract(sum, small)), scale);
    }
}
