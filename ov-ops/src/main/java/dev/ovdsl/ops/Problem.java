package dev.ovdsl.ops;

import com.google.errorprone.annotations.FormatMethod;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Why an op's inputs or attributes are invalid. Inference throws it, and the caller sees an [OpException].
public final class Problem extends OvException {
    private static final long serialVersionUID = 1L;

    private final @Nullable String hint;

    private Problem(String message, @Nullable String hint) {
        super(message);
        this.hint = hint;
    }

    /// A problem, worded to follow "MatMul: ".
    @FormatMethod
    public static Problem of(String format, @Nullable Object... arguments) {
        return new Problem(String.format(Locale.ROOT, format, arguments), null);
    }

    /// Throws a problem unless `condition` holds.
    @FormatMethod
    public static void require(boolean condition, String format, @Nullable Object... arguments) {
        if (!condition) {
            throw of(format, arguments);
        }
    }

    /// Throws a problem unless `condition` holds. With nothing to fill in, a check allocates nothing.
    public static void require(boolean condition, String message) {
        if (!condition) {
            throw new Problem(message, null);
        }
    }

    /// Returns `value`, or throws a problem if it is null: the end of a merge or a broadcast.
    @FormatMethod
    public static <T> T orFail(@Nullable T value, String format, @Nullable Object... arguments) {
        if (value == null) {
            throw of(format, arguments);
        }
        return value;
    }

    /// This problem with a sentence on the way out.
    public Problem hint(String sentence) {
        return new Problem(String.valueOf(getMessage()), sentence);
    }

    @Nullable
    String hint() {
        return hint;
    }
}
