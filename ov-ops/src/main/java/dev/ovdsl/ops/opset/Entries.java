package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads the integer inputs that hold one entry an axis, such as target shapes, pads and slice bounds.
public final class Entries {
    private static final int LONGEST = 1 << 16;

    private Entries() {}

    /// What is known of each entry, which may be nothing ([Dim#ANY_VALUE]); null if even their number is unknown.
    public static @Nullable List<Dim> of(Output input) {
        List<Dim> values = input.values();
        if (values != null) {
            return values;
        }
        Dim count = input.shape().elements();
        if (!count.isStatic() || count.value() > LONGEST) {
            return null;
        }
        long[] numbers = input.longs();
        return numbers == null
                ? Collections.nCopies((int) count.value(), Dim.ANY_VALUE)
                : Arrays.stream(numbers).mapToObj(Dim::of).toList();
    }

    /// What is known of each entry of an input that must have `count` of them.
    public static List<Dim> of(Output input, int count, String name) {
        Dim actual = input.shape().elements();
        require(actual.canBe(count), "%s must hold %d numbers, not %s", name, count, actual);
        List<Dim> entries = of(input);
        return entries == null ? Collections.nCopies(count, Dim.ANY_VALUE) : entries;
    }

    /// An entry that must be `floor` or more, with its name.
    public static Dim atLeast(Dim entry, long floor, String name) {
        return orFail(
                entry.merge(Dim.between(floor, Dim.UNBOUNDED)), "%s must be %d or more, not %s", name, floor, entry);
    }
}
