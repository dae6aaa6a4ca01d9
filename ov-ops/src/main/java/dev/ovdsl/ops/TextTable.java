package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/// Rows of text in aligned columns. Control characters in a cell show as spaces.
public final class TextTable {
    private final int textColumns;
    private final int[] widths;
    private final List<List<String>> rows = new ArrayList<>();

    /// A table whose first `textColumns` are aligned left, and the others right.
    public TextTable(int textColumns, String... headings) {
        this.textColumns = textColumns;
        this.widths = new int[headings.length];
        add((Object[]) headings);
    }

    /// Adds a row with one cell for each heading. A `Long` gets commas between its thousands.
    public void add(Object... cells) {
        Problem.require(cells.length == widths.length, "A row needs %s cells, not %s", widths.length, cells.length);
        List<String> row = Arrays.stream(cells).map(TextTable::spell).toList();
        Arrays.setAll(widths, column -> Math.max(widths[column], row.get(column).length()));
        rows.add(row);
    }

    @Override
    public String toString() {
        var text = new StringBuilder();
        for (List<String> row : rows) {
            var cells = new ArrayList<String>();
            for (int column = 0; column < widths.length; column++) {
                String padding = " ".repeat(widths[column] - row.get(column).length());
                cells.add(column < textColumns ? row.get(column) + padding : padding + row.get(column));
            }
            text.append(String.join("  ", cells).stripTrailing()).append('\n');
        }
        return text.toString();
    }

    static String spell(Object cell) {
        return cell instanceof Long count
                ? String.format(Locale.ROOT, "%,d", count)
                : cell.toString().replaceAll("\\p{Cc}", " ");
    }
}
