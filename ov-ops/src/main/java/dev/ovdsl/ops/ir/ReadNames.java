package dev.ovdsl.ops.ir;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Chooses the one name of each input and output of a graph that is being read.
final class ReadNames {
    private final Map<Layer, String> names = new HashMap<>();
    private final Map<String, Layer> owners = new HashMap<>();
    private final Map<String, Integer> suffixes = new HashMap<>();

    /// For a body, whose ports go by position: each is called as its layer is.
    static ReadNames ofBody(List<Layer> ports) {
        var chosen = new ReadNames();
        ports.forEach(port -> chosen.giveUnique(port, port.name));
        return chosen;
    }

    /// For a model, given its Parameters and then its Results: each gets the name that Intel's runtime would show. The
    /// ports of the layers keep only their other names.
    static ReadNames ofModel(List<Layer> ports) {
        var chosen = new ReadNames();
        ports.forEach(chosen::giveShown);
        for (Layer port : ports) {
            if (!chosen.names.containsKey(port)) {
                List<String> taken = namesOf(port);
                chosen.giveUnique(port, taken.isEmpty() ? tensorOf(port).layer().name : shown(taken));
            }
        }
        ports.forEach(chosen::keepOtherNames);
        return chosen;
    }

    String of(Layer port) {
        return Objects.requireNonNull(names.get(port));
    }

    private void giveShown(Layer port) {
        List<String> candidates = namesOf(port);
        if (candidates.isEmpty()) {
            return;
        }
        String name = shown(candidates);
        Layer owner = owners.get(name);
        // An input that is passed straight through may have one name at both ends.
        if (owner == null
                || (owner.kind.is("Parameter") && owner == tensorOf(port).layer())) {
            owners.put(name, port);
            names.put(port, name);
        }
    }

    private void giveUnique(Layer port, String wanted) {
        String stem = wanted.isEmpty() ? port.kind.type() : wanted;
        String name = stem;
        while (owners.putIfAbsent(name, port) != null) {
            name = stem + "_" + suffixes.merge(stem, 1, Integer::sum);
        }
        names.put(port, name);
    }

    private void keepOtherNames(Layer port) {
        Layer.Source tensor = tensorOf(port);
        Layer.Port old = tensor.port();
        var others = new LinkedHashSet<>(old.names());
        others.addAll(port.outputNames);
        others.removeIf(owners::containsKey);
        var kept = new Layer.Port(old.id(), new ArrayList<>(others), old.info(), old.declared());
        tensor.layer().outputs.set(tensor.index(), kept);
    }

    private static List<String> namesOf(Layer port) {
        return port.outputNames.isEmpty() ? tensorOf(port).port().names() : port.outputNames;
    }

    private static String shown(List<String> names) {
        return Collections.min(names, TensorNames.SHOWN_FIRST);
    }

    private static Layer.Source tensorOf(Layer port) {
        return port.kind.is("Parameter") ? new Layer.Source(port, 0) : port.source(0);
    }
}
