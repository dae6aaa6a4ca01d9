package dev.ovdsl.dsl;

import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.comparison.ComparisonOps;
import java.util.List;

/// Exact comparisons. The CPU plugin compares integers as f32, so large ones are compared by their difference.
final class Comparisons {
    /// f32 tells apart all whole numbers up to this.
    private static final long EXACT_IN_F32 = 1 << 24;

    private Comparisons() {}

    /// Whether every element is known to be exact in f32, and so to compare correctly with any integer.
    static boolean isSmall(Output value) {
        if (value.type().bits() < Integer.SIZE) {
            return true;
        }
        List<Dim> known = value.values();
        return known != null && known.stream().allMatch(one -> one.min() > -EXACT_IN_F32 && one.max() < EXACT_IN_F32);
    }

    static Output equal(Output a, Output b) {
        return comparable(a, b) ? ComparisonOps.equal(a, b) : ComparisonOps.equal(difference(a, b), 0);
    }

    static Output notEqual(Output a, Output b) {
        return comparable(a, b) ? ComparisonOps.notEqual(a, b) : ComparisonOps.notEqual(difference(a, b), 0);
    }

    static Output less(Output a, Output b) {
        return comparable(a, b) ? ComparisonOps.less(a, b) : notEqual(maximum(a, b), a);
    }

    static Output lessEqual(Output a, Output b) {
        return comparable(a, b) ? ComparisonOps.lessEqual(a, b) : equal(maximum(a, b), b);
    }

    /// Zero only where the two are equal. A constant goes first: the plugin would negate a second one in 64 bits, and
    /// then cut it down.
    private static Output difference(Output a, Output b) {
        return b.node().graph() == null ? subtract(b, a) : subtract(a, b);
    }

    private static boolean comparable(Output a, Output b) {
        return !a.type().isInteger() || isSmall(a) || isSmall(b);
    }
}
