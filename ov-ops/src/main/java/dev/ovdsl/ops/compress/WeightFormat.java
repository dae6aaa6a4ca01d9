package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Problem;
import java.util.List;
import java.util.Locale;

/// How [Compression] stores weights, from the most exact to the smallest.
public enum WeightFormat {
    /// 16-bit floats.
    F16,
    /// 8-bit integers, with a scale for each group of 64.
    INT8,
    /// 4-bit integers, with a scale for each group of 64; the sensitive layers have 8 bits.
    INT4;

    /// The format called `f16`, `int8` or `int4`.
    public static WeightFormat parse(String name) {
        for (WeightFormat format : values()) {
            if (format.name().equalsIgnoreCase(name)) {
                return format;
            }
        }
        throw Problem.of("\"%s\" is not a weight format; there are %s", name, List.of(values()));
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
