package dev.ovdsl.dsl;

import dev.ovdsl.ops.Problem;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads an index in NumPy's spelling, such as `1:-1, ::2, None, ...`.
final class IndexSyntax {
    private static final int MAX_LENGTH = 4096;

    private IndexSyntax() {}

    static List<Index> parse(@Nullable String written) {
        if (written == null || written.length() > MAX_LENGTH) {
            throw Problem.of("An index is a text of at most %d characters", MAX_LENGTH);
        }
        String text = written.strip();
        if (text.startsWith("[") && text.endsWith("]") && text.contains(":")) {
            text = text.substring(1, text.length() - 1);
        }
        if (text.isEmpty() || text.equals("()")) {
            return List.of();
        }
        // As in Python, one comma may follow the last part.
        String parts = text.endsWith(",") ? text.substring(0, text.length() - 1) : text;
        return Arrays.stream(parts.split(",", -1))
                .map(part -> part(part.strip(), written))
                .toList();
    }

    private static Index part(String text, String whole) {
        String[] limits = text.split(":", -1);
        if (limits.length == 1) {
            return switch (text) {
                case "...", "Ellipsis" -> Index.ellipsis();
                case "None", "newaxis", "np.newaxis" -> Index.newAxis();
                default -> Index.at(number(text, whole));
            };
        }
        Problem.require(limits.length <= 3, "In the index \"%s\", \"%s\" has more than two colons", whole, text);
        Long step = limits.length == 3 ? limit(limits[2], whole) : null;
        return new Index.Range(limit(limits[0], whole), limit(limits[1], whole), step == null ? 1 : step);
    }

    private static @Nullable Long limit(String text, String whole) {
        return text.isBlank() || text.strip().equals("None") ? null : number(text.strip(), whole);
    }

    private static long number(String text, String whole) {
        try {
            return Long.parseLong(text);
        } catch (NumberFormatException _) {
            throw Problem.of(
                    "In the index \"%s\", \"%s\" is not a whole number, a slice, None or ...; for lists of positions use gather",
                    whole, text);
        }
    }
}
