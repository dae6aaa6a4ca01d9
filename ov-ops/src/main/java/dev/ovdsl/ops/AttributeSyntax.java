package dev.ovdsl.ops;

import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Reads one attribute value, strictly: Intel's reader takes `1,5` for 1 and ignores `yes`.
final class AttributeSyntax {
    private AttributeSyntax() {}

    /// `given` as a `type`, or null if it is none.
    static @Nullable Object read(Class<?> type, Object given) {
        if (type == Shape.class) {
            return given instanceof String text ? Shape.parse(text) : Shape.of(given);
        }
        if (!(given instanceof Number || given instanceof CharSequence)) {
            return null;
        }
        String text = given.toString().strip();
        try {
            if (type == Long.class) {
                return new BigDecimal(text).longValueExact();
            }
            if (type == Integer.class) {
                return new BigDecimal(text).intValueExact();
            }
            if (type == Double.class) {
                return given instanceof Number number ? number.doubleValue() : fraction(text);
            }
        } catch (NumberFormatException | ArithmeticException _) {
            return null;
        }
        return type == Boolean.class ? truth(text) : type.isEnum() ? constant(type, text) : null;
    }

    /// What a `type` is called in an error; the text is made only if the error is.
    static Object describe(Class<?> type) {
        return new Object() {
            @Override
            public String toString() {
                if (type.isEnum()) {
                    return "one of "
                            + Arrays.stream(type.getEnumConstants())
                                    .map(Attribute::spell)
                                    .toList();
                }
                if (type == Long.class || type == Integer.class) {
                    return "a whole number of " + (type == Long.class ? 64 : 32) + " bits";
                }
                return type == Double.class ? "a number" : "a " + type.getSimpleName();
            }
        };
    }

    private static double fraction(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan", "-nan" -> Double.NaN;
            default -> Math.copySign(new BigDecimal(text).doubleValue(), text.startsWith("-") ? -1 : 1);
        };
    }

    private static @Nullable Boolean truth(String text) {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "1" -> Boolean.TRUE;
            case "false", "0" -> Boolean.FALSE;
            default -> null;
        };
    }

    private static @Nullable Object constant(Class<?> type, String text) {
        for (Object constant : type.getEnumConstants()) {
            if (Attribute.spell(constant).equalsIgnoreCase(text)) {
                return constant;
            }
        }
        return null;
    }
}
