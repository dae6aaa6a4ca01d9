package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// Makes a model from the layers of one graph. As in Intel's reader, a layer that feeds no Result and no Assign is
/// skipped unchecked.
final class GraphReader {
    private final ModelFiles.Pair files;
    private final Layer.Graph graph;
    private final List<Layer> parameters;
    private final List<Layer> results;
    private final int loopDepth;

    /// Reads a graph that lies within `loopDepth` loops.
    GraphReader(ModelFiles.Pair files, Layer.Graph graph, int loopDepth) {
        this.files = files;
        this.graph = graph;
        this.parameters = layers("Parameter");
        this.results = layers("Result");
        this.loopDepth = loopDepth;
    }

    List<Layer> parameters() {
        return parameters;
    }

    List<Layer> results() {
        return results;
    }

    Model readModel(String name) {
        if (results.isEmpty()) {
            throw new IrException(file(), 1, "the model has no Result layer", null);
        }
        return read(name, ReadNames.ofModel(checkedPorts()), Map.of());
    }

    /// `fedTypes` has, by layer id, the type of each Parameter that may leave its own open.
    Model readBody(String name, Map<Integer, ElementType> fedTypes) {
        return read(name, ReadNames.ofBody(checkedPorts()), fedTypes);
    }

    private Model read(String name, ReadNames names, Map<Integer, ElementType> fedTypes) {
        var maker = new NodeMaker(files, fedTypes, loopDepth);
        var inputs = new ArrayList<Model.Port>();
        for (Layer parameter : parameters) {
            inputs.add(
                    new Model.Port(names.of(parameter), build(parameter, maker).output()));
        }
        var outputs = new ArrayList<Model.Port>();
        for (Layer result : results) {
            build(result.source(0).layer(), maker);
            Output value = at(result, result.source(0)::value);
            outputs.add(new Model.Port(names.of(result), value));
        }
        List<Node> sinks =
                layers("Assign").stream().map(assign -> build(assign, maker)).toList();
        return Model.of(name, inputs, outputs, sinks, graph.info());
    }

    private List<Layer> checkedPorts() {
        var ports = new ArrayList<Layer>();
        for (Layer parameter : parameters) {
            if (parameter.outputs.size() != 1 || !parameter.inputs.isEmpty()) {
                throw failure(parameter, Problem.of("a Parameter has one output port and no input"));
            }
            ports.add(parameter);
        }
        for (Layer result : results) {
            at(result, () -> result.source(0));
            ports.add(result);
        }
        return ports;
    }

    /// Makes the node of `root` after those that it depends on, without recursion.
    private Node build(Layer root, NodeMaker maker) {
        Deque<Layer> path = new ArrayDeque<>();
        enter(root, path);
        while (!path.isEmpty()) {
            Layer layer = path.getLast();
            try {
                if (layer.nextInput < layer.sources.length) {
                    enter(layer.source(layer.nextInput++).layer(), path);
                } else {
                    layer.node = maker.make(layer);
                    path.removeLast();
                }
            } catch (RuntimeException problem) {
                throw failure(layer, problem);
            }
        }
        return root.node();
    }

    private static void enter(Layer layer, Deque<Layer> path) {
        if (layer.node == null) {
            Problem.require(layer.nextInput == 0, "it is part of a cycle through %s", layer);
            path.addLast(layer);
        }
    }

    private <T> T at(Layer layer, Supplier<T> work) {
        try {
            return work.get();
        } catch (OvException problem) {
            throw failure(layer, problem);
        }
    }

    /// Any exception counts: a user's own op may throw what it likes on attributes from a damaged file.
    private IrException failure(Layer layer, RuntimeException problem) {
        return switch (problem) {
            case IrException placed -> placed;
            case OvException _ -> new IrException(file(), layer.line, layer + ": " + problem.getMessage(), problem);
            default -> new IrException(file(), layer.line, layer + " is invalid: " + problem, problem);
        };
    }

    private List<Layer> layers(String op) {
        return graph.layers().stream().filter(layer -> layer.kind.is(op)).toList();
    }

    private Path file() {
        return files.xml().path();
    }
}
