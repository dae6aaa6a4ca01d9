package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.shape.ShapeOps.identity;

import dev.ovdsl.ops.BuildOnly;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.opset.shape.Identity;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/// Keeps a node's label, which is its name and metadata, when the node itself goes.
public final class Labels {
    private Labels() {}

    static boolean has(Node node) {
        return node.name() != null || !node.metadata().isEmpty();
    }

    /// Whether `heir` can carry the label of a node that only passes its value on.
    static boolean canInherit(Node heir) {
        return heir.name() == null
                && heir.outputs().size() == 1
                && !(heir.op() instanceof Parameter || heir.op() instanceof BuildOnly);
    }

    /// `replacements` with the label of `old`, unless they still use `old`. A node that was there already when
    /// [Node#lastSerial] was `before` has other users, so an Identity after it takes the label.
    public static List<Output> handOver(Node old, List<Output> replacements, long before) {
        if (!has(old) || replacements.size() != old.outputs().size() || uses(replacements, old, before)) {
            return replacements;
        }
        var results = new ArrayList<>(replacements);
        for (int i = 0; i < results.size(); i++) {
            Node heir = results.get(i).node();
            if ((i > 0 && old.metadata().output(i).equals(Metadata.Port.NONE)) || sameLabel(heir, old)) {
                continue;
            }
            if (heir.serial() <= before) {
                results.set(i, inherit(identity(results.get(i)), old, i).output());
            } else {
                Node labelled = inherit(results.get(i), old, i);
                results.replaceAll(
                        one -> one.node() == heir ? labelled.outputs().get(one.index()) : one);
            }
        }
        return results;
    }

    /// Drops each Identity whose producer can take its label and scope.
    static Model settle(Model model) {
        Map<Node, Node> donors = new HashMap<>();
        boolean hasBodies = false;
        for (Node node : model.nodes()) {
            hasBodies |= Bodies.hasBody(node);
            if (node.op() instanceof Identity(Output data) && canInherit(data.node())) {
                donors.putIfAbsent(data.node(), node);
            }
        }
        return donors.isEmpty() && !hasBodies ? model : settle(model, donors);
    }

    private static Model settle(Model model, Map<Node, Node> donors) {
        var substitution = new Substitution(model.nodes().size());
        for (Node old : model.nodes()) {
            Node node = Bodies.change(old.withInputs(substitution.get(old.inputs())), Labels::settle);
            if (old.op() instanceof Identity(Output data) && donors.get(data.node()) == old) {
                substitution.put(old, node.inputs());
            } else {
                substitution.put(old, takeFromDonors(node, old, donors).outputs());
            }
        }
        return substitution.applyTo(model, model.inputs());
    }

    private static Node takeFromDonors(Node node, Node old, Map<Node, Node> donors) {
        Node heir = node;
        for (Node donor = donors.get(old); donor != null; donor = donors.get(donor)) {
            heir = inherit(heir.movedTo(donor.scope(), heir.inputs(), Map.of()).output(), donor, 0);
        }
        return heir;
    }

    /// The node of `value` with what output `index` of `old` carries; the first output brings the node's own label.
    private static Node inherit(Output value, Node old, int index) {
        Node heir = value.node();
        Metadata metadata = heir.metadata();
        Metadata.Port given = old.metadata().output(index);
        if (!given.equals(Metadata.Port.NONE)) {
            Metadata.Port own = metadata.output(value.index());
            List<String> names = Stream.concat(own.names().stream(), given.names().stream())
                    .distinct()
                    .toList();
            metadata = metadata.withOutput(
                    value.index(), new Metadata.Port(names, own.info().isEmpty() ? given.info() : own.info()));
        }
        if (index == 0) {
            for (RtInfo entry : old.metadata().node()) {
                metadata = metadata.has(entry.key()) ? metadata : metadata.with(entry);
            }
            heir = heir.name() == null ? heir.labelled(old.name()) : heir;
        }
        return metadata == heir.metadata() ? heir : heir.withMetadata(metadata);
    }

    static boolean sameLabel(Node first, Node second) {
        return Objects.equals(first.name(), second.name())
                && (first.metadata() == second.metadata() || first.metadata().equals(second.metadata()));
    }

    private static boolean uses(List<Output> values, Node old, long before) {
        List<Node> roots = values.stream().map(Output::node).toList();
        return Topology.sort(roots, node -> node == old || node.serial() > before)
                .contains(old);
    }
}
