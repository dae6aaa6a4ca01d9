package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Topology;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// The float constants and layer weights of a model and its bodies, and what becomes of each.
final class Inventory {
    static final String SMALL = "too small to gain from it";
    static final String NARROW = "it has 16 bits or fewer already";
    static final String NO_WEIGHT = "not a plain weight of a MatMul, a Gather or a convolution";
    /// Reasons that every model has many of.
    static final Set<String> ROUTINE = Set.of(SMALL, NARROW, NO_WEIGHT);

    private final Model model;
    private final Predicate<String> keep;
    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, String> names = new LinkedHashMap<>();
    private final List<WeightUse> uses = new ArrayList<>();
    private final Set<Node> precise = new HashSet<>();
    private final Map<Node, WeightFormat> formats = new HashMap<>();
    private final Map<Node, String> reasons = new HashMap<>();

    Inventory(Model model, Predicate<String> keep) {
        this.model = model;
        this.keep = keep;
        var taken = new HashSet<String>();
        forEachGraph(model, graph -> {
            for (Node node : graph.nodes()) {
                nodes.add(node);
                uses.addAll(WeightUse.of(node));
                if (node.op() instanceof Constant(NdArray value)
                        && value.type().isFloat()
                        && !names.containsKey(node)) {
                    // Each body names its own nodes, and a file may repeat a name.
                    String name = graph.nameOf(node);
                    names.put(node, taken.add(name) ? name : name + "#" + names.size());
                }
                if (node.metadata().has("precise") || node.metadata().has("DisablePrecisionConversion")) {
                    precise.add(node);
                    node.inputs().forEach(input -> precise.add(input.node()));
                }
            }
        });
    }

    List<Node> nodes() {
        return nodes;
    }

    Set<Node> constants() {
        return names.keySet();
    }

    List<WeightUse> uses() {
        return uses;
    }

    /// The constants that a weight is made of.
    List<Node> constantsOf(WeightUse use) {
        return stepsOf(use).stream().filter(names::containsKey).toList();
    }

    static List<Node> stepsOf(WeightUse use) {
        return Topology.sort(List.of(use.value().node()));
    }

    String nameOf(Node constant) {
        return names.getOrDefault(constant, "");
    }

    /// Why the model or the caller forbids touching these nodes; null if neither does.
    @Nullable
    String veto(List<Node> steps) {
        if (steps.stream().anyMatch(precise::contains)) {
            return "it is marked precise";
        }
        return steps.stream().anyMatch(node -> names.containsKey(node) && keep.test(nameOf(node)))
                ? "kept on request"
                : null;
    }

    void compressed(Node constant, WeightFormat format) {
        formats.put(constant, format);
    }

    void leftAlone(Node constant, String reason) {
        reasons.put(constant, reason);
    }

    Report report(Model result) {
        var compressed = new LinkedHashMap<String, WeightFormat>();
        var leftAlone = new LinkedHashMap<String, String>();
        names.forEach((constant, name) -> {
            if (formats.containsKey(constant)) {
                compressed.put(name, formats.get(constant));
            } else {
                leftAlone.put(name, reasons.getOrDefault(constant, NO_WEIGHT));
            }
        });
        return new Report(compressed, leftAlone, bytes(model), bytes(result));
    }

    private static long bytes(Model model) {
        var sizes = new HashMap<Object, Long>();
        forEachGraph(model, graph -> {
            for (Node node : graph.nodes()) {
                if (node.op() instanceof Constant(NdArray value)) {
                    value.parts()
                            .forEach(part -> sizes.put(
                                    part.region().isPresent() ? part.region().get() : part, part.byteSize()));
                }
            }
        });
        return sizes.values().stream().mapToLong(Long::longValue).sum();
    }

    private static void forEachGraph(Model model, Consumer<Model> visit) {
        var graphs = new ArrayList<>(List.of(model));
        for (int i = 0; i < graphs.size(); i++) {
            visit.accept(graphs.get(i));
            for (Node node : graphs.get(i).nodes()) {
                node.attributes().values().stream()
                        .filter(Model.class::isInstance)
                        .forEach(body -> graphs.add((Model) body));
            }
        }
    }
}
