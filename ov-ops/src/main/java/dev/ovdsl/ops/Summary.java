package dev.ovdsl.ops;

import static java.util.Comparator.comparing;

import com.google.common.collect.LinkedHashMultiset;
import com.google.common.collect.Multiset;
import com.google.common.collect.Multisets;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// A model's ports, and its ops, parameters and bytes by scope. It prints as tables.
public final class Summary {
    private static final int SCREENFUL = 50;

    private final Model model;
    private final Tally root = new Tally();
    private final Multiset<String> opTypes = LinkedHashMultiset.create();
    private final Set<FileRegion> counted = new HashSet<>();

    /// What a scope holds, with the scopes and bodies inside it.
    ///
    /// @param scope the path, outermost first; empty for the whole model
    /// @param ops the nodes that are neither inputs nor constants
    /// @param parameters the elements of the constants, without single values and without index types (i32, i64)
    /// @param bytes the size of all constants
    public record Row(List<String> scope, long ops, long parameters, long bytes) {}

    private static final class Tally {
        private final Map<String, Tally> inner = new LinkedHashMap<>();
        private long ops;
        private long parameters;
        private long bytes;
    }

    Summary(Model model) {
        this.model = model;
        var outline = new Outline(model);
        // Constants go last, so that the scopes are listed in the order of their work.
        for (Node node :
                model.nodes().stream().sorted(comparing(outline::isFixed)).toList()) {
            var around = new ArrayList<>(List.of(root));
            for (String name : outline.scopeOf(node)) {
                around.add(around.getLast().inner.computeIfAbsent(name, _ -> new Tally()));
            }
            count(node, around);
        }
    }

    /// The whole model.
    public Row total() {
        return rows(0).getFirst();
    }

    /// The whole model, then each scope down to `depth`, each before those inside it.
    public List<Row> rows(int depth) {
        var rows = new ArrayList<Row>();
        collect(root, List.of(), depth, rows);
        return rows;
    }

    /// How often each op occurs, the most frequent first.
    public Map<String, Integer> opCounts() {
        var counts = new LinkedHashMap<String, Integer>();
        Multisets.copyHighestCountFirst(opTypes).forEachEntry(counts::put);
        return counts;
    }

    /// The tables, with as many levels of scopes as fit on a screen.
    @Override
    public String toString() {
        int all = rows(Integer.MAX_VALUE).size();
        int depth = 1;
        while (rows(depth).size() < all && rows(depth + 1).size() <= SCREENFUL) {
            depth++;
        }
        return toString(depth);
    }

    /// The tables, with scopes down to `depth`.
    public String toString(int depth) {
        var ports = new TextTable(3, "Port", "Name", "Type");
        model.inputs()
                .forEach(port -> ports.add("input", port.name(), port.value().tensorType()));
        model.outputs()
                .forEach(port -> ports.add("output", port.name(), port.value().tensorType()));
        var scopes = new TextTable(1, "Scope", "Ops", "Parameters", "Bytes");
        for (Row row : rows(depth)) {
            List<String> path = row.scope();
            String label = path.isEmpty() ? "(all)" : "  ".repeat(path.size()) + path.getLast();
            scopes.add(label, row.ops(), row.parameters(), row.bytes());
        }
        var ops = new TextTable(1, "Op", "Count");
        opCounts().forEach((type, count) -> ops.add(type, count));
        String state = model.sinks().isEmpty() ? "" : ", with " + model.sinks().size() + " state variables";
        return "Model \"" + TextTable.spell(model.name()) + "\"" + state + "\n\n" + ports + "\n" + scopes + "\n" + ops;
    }

    private void count(Node node, List<Tally> around) {
        if (node.op() instanceof Constant(NdArray value)) {
            if (value.region().map(counted::add).orElse(true)) {
                for (Tally tally : around) {
                    tally.parameters += isParameter(value) ? value.size() : 0;
                    tally.bytes += value.byteSize();
                }
            }
        } else if (!(node.op() instanceof Parameter)) {
            opTypes.add(node.type().name());
            around.forEach(tally -> tally.ops++);
            Outline.bodiesOf(node).values().forEach(body -> body.nodes().forEach(inner -> count(inner, around)));
        }
    }

    private static boolean isParameter(NdArray value) {
        ElementType type = value.type();
        return value.size() > 1 && (type.isFloat() || (type.isNumeric() && type.bits() < Integer.SIZE));
    }

    private static void collect(Tally tally, List<String> path, int depth, List<Row> rows) {
        rows.add(new Row(path, tally.ops, tally.parameters, tally.bytes));
        if (path.size() < depth) {
            tally.inner.forEach((name, inner) -> {
                var longer = new ArrayList<>(path);
                longer.add(name);
                collect(inner, List.copyOf(longer), depth, rows);
            });
        }
    }
}
