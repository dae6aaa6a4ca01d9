package dev.ovdsl.ops.edit;

import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Problem;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The inputs or the outputs of a model that is being edited. A change that is refused changes nothing.
final class PortList {
    private final String model;
    private final String kind;
    private final List<Model.Port> ports = new ArrayList<>();
    private final Set<String> names = new HashSet<>();

    PortList(String model, String kind, List<Model.Port> initial) {
        this.model = model;
        this.kind = kind;
        initial.forEach(this::add);
    }

    /// `node` without the tensor names of its first output.
    static Node withoutTensorNames(Node node) {
        Metadata.Port port = node.metadata().output(0);
        return port.names().isEmpty()
                ? node
                : node.withMetadata(node.metadata().withOutput(0, new Metadata.Port(List.of(), port.info())));
    }

    List<Model.Port> all() {
        return ports;
    }

    Model.Port get(String name) {
        return ports.get(indexOf(name));
    }

    void add(Model.Port port) {
        checkFree(port.name());
        names.add(port.name());
        ports.add(port);
    }

    /// Puts no port, or one, in the place of the one called `name`.
    void replace(String name, List<Model.Port> successors) {
        int index = indexOf(name);
        successors.stream()
                .map(Model.Port::name)
                .filter(next -> !next.equals(name))
                .forEach(this::checkFree);
        names.remove(name);
        successors.forEach(port -> names.add(port.name()));
        ports.remove(index);
        ports.addAll(index, successors);
    }

    void keep(List<String> kept) {
        List<Model.Port> chosen = kept.stream().distinct().map(this::get).toList();
        ports.clear();
        names.clear();
        chosen.forEach(this::add);
    }

    private void checkFree(String name) {
        Problem.require(!names.contains(name), "The model \"%s\" already has an %s \"%s\"", model, kind, name);
    }

    private int indexOf(String name) {
        List<String> inOrder = ports.stream().map(Model.Port::name).toList();
        Problem.require(
                names.contains(name), "The model \"%s\" has no %s \"%s\"; it has %s", model, kind, name, inOrder);
        return inOrder.indexOf(name);
    }
}
