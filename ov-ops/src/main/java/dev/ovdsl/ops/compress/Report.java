package dev.ovdsl.ops.compress;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/// What a compression did with each float constant, by name and in the model's order.
///
/// @param compressed the format that each was given
/// @param leftAlone why each of the others stays as it is
/// @param bytesBefore the size of all constants, each counted once
public record Report(
        Map<String, WeightFormat> compressed, Map<String, String> leftAlone, long bytesBefore, long bytesAfter) {
    private static final int NAMES_SHOWN = 3;

    /// Copies the maps, keeping their order.
    public Report {
        compressed = Collections.unmodifiableMap(new LinkedHashMap<>(compressed));
        leftAlone = Collections.unmodifiableMap(new LinkedHashMap<>(leftAlone));
    }

    /// A few lines for a person. Every constant that would have been damaged is named.
    @Override
    public String toString() {
        var text =
                new StringBuilder(String.format(Locale.ROOT, "Weights: %,d bytes, from %,d", bytesAfter, bytesBefore));
        byValue(compressed).forEach((format, names) -> text.append("\n  %s in %s".formatted(names.size(), format)));
        byValue(leftAlone).forEach((reason, names) -> {
            int shown = Inventory.ROUTINE.contains(reason) ? Math.min(NAMES_SHOWN, names.size()) : names.size();
            text.append("\n  %s left alone (%s): %s"
                    .formatted(names.size(), reason, String.join(", ", names.subList(0, shown))));
            text.append(shown < names.size() ? ", ..." : "");
        });
        return text.toString();
    }

    private static <T> Map<T, List<String>> byValue(Map<String, T> values) {
        return values.keySet().stream()
                .collect(Collectors.groupingBy(values::get, LinkedHashMap::new, Collectors.toList()));
    }
}
