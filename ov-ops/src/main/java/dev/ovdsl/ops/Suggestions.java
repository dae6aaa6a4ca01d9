package dev.ovdsl.ops;

import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Finds the names nearest to one that was not found, for error messages.
public final class Suggestions {
    private static final int MOST = 3;

    private Suggestions() {}

    /// A sentence with the nearest of `known`, with a space before it; empty if none is near.
    public static String didYouMean(String wanted, Collection<String> known) {
        String target = wanted.toLowerCase(Locale.ROOT);
        List<String> nearest = known.stream()
                .map(name -> Map.entry(name, distance(target, name.toLowerCase(Locale.ROOT))))
                .filter(near -> near.getValue()
                        <= Math.max(target.length(), near.getKey().length()) / 2)
                .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .limit(MOST)
                .map(near -> "\"" + near.getKey() + "\"")
                .toList();
        return nearest.isEmpty() ? "" : " Did you mean " + String.join(" or ", nearest) + "?";
    }

    /// The number of single-character edits between the two.
    private static int distance(String from, String to) {
        int[] row = new int[to.length() + 1];
        Arrays.setAll(row, j -> j);
        for (int i = 1; i <= from.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j <= to.length(); j++) {
                int replaced = diagonal + (from.charAt(i - 1) == to.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replaced, 1 + Math.min(row[j], row[j - 1]));
            }
        }
        return row[to.length()];
    }
}
