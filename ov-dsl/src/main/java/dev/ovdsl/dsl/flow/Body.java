package dev.ovdsl.dsl.flow;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.pass.Substitution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What a lambda built, as a model of its own.
///
/// @param model its inputs are the lambda's arguments, and then one for each captured value
/// @param captured the values from outside that the lambda used
record Body(Model model, List<Output> captured) {
    /// The most steps from a constant to a weight: a cast, a zero point, a scale, a reshape and another cast.
    private static final int DECOMPRESSION_STEPS = 5;

    /// Runs `lambda` once, on arguments of these types that belong to `graph`.
    static Body trace(@Nullable ModelBuilder graph, List<TensorType> types, UnaryOperator<List<Output>> lambda) {
        Scope scope;
        List<Output> arguments;
        List<Output> results;
        try (var cursor = Scope.openBody()) {
            scope = cursor.scope();
            arguments = types.stream().map(type -> argument(graph, type)).toList();
            results = lambda.apply(arguments);
        }
        List<Node> roots = results.stream().map(Output::node).toList();
        List<Node> nodes = Topology.sort(roots, node -> node.scope().sharesBodyWith(scope) || isCopiedIn(node));
        return extract(nodes, arguments, results);
    }

    /// Adds the captured values to a node's `inputs`, and says how they feed the body. The list of inputs starts at
    /// the node's place `offset`.
    List<PortMap.In> feedCaptured(List<Output> inputs, int offset) {
        var feeds = new ArrayList<PortMap.In>();
        int parameter = model.inputs().size() - captured.size();
        for (Output value : captured) {
            feeds.add(new PortMap.Whole(offset + inputs.size(), parameter++));
            inputs.add(value);
        }
        return feeds;
    }

    /// The results that the lambda would give for `arguments`, made in the current scope.
    List<Output> replay(List<Output> arguments) {
        var copies = new Substitution();
        for (int i = 0; i < model.inputs().size(); i++) {
            Output given = i < arguments.size() ? arguments.get(i) : captured.get(i - arguments.size());
            copies.put(model.inputs().get(i).value(), given);
        }
        for (Node node : model.nodes()) {
            if (!(node.op() instanceof Parameter)) {
                copies.put(
                        node,
                        node.movedTo(Scope.current(), copies.get(node.inputs()), Map.of())
                                .outputs());
            }
        }
        return copies.get(model.outputs().stream().map(Model.Port::value).toList());
    }

    private static Body extract(List<Node> nodes, List<Output> arguments, List<Output> results) {
        Set<Node> own = new HashSet<>(nodes);
        var captured = new LinkedHashSet<Output>();
        nodes.forEach(node -> captured.addAll(node.inputs()));
        captured.addAll(results);
        captured.removeIf(value -> own.contains(value.node()));

        var given = new ArrayList<>(arguments);
        given.addAll(captured);
        var copies = new Substitution();
        for (Output value : given) {
            copies.put(value, Scope.atRoot(() -> Parameter.of(value.type(), value.shape())));
            own.remove(value.node());
        }
        var scopes = new HashMap<Scope, Scope>();
        for (Node node : nodes) {
            if (own.contains(node)) {
                Scope scope = scopes.computeIfAbsent(node.scope(), Scope::outsideBodies);
                copies.put(
                        node,
                        node.movedTo(scope, copies.get(node.inputs()), Map.of()).outputs());
            }
        }
        Model model = Model.of(
                "body", ports("in", copies.get(given)), ports("out", copies.get(results)), List.of(), List.of());
        return new Body(model, List.copyOf(captured));
    }

    /// A body's parameter would hide that a weight is constant, and which named size a number is.
    private static boolean isCopiedIn(Node node) {
        boolean size =
                !node.inputs().isEmpty() && node.op().isPure() && node.output().values() != null;
        return size || isWeight(node, DECOMPRESSION_STEPS);
    }

    private static boolean isWeight(Node node, int steps) {
        return node.output().constant() != null
                || (steps > 0
                        && node.graph() == null
                        && node.op().isPure()
                        && node.inputs().stream().allMatch(input -> isWeight(input.node(), steps - 1)));
    }

    private static Output argument(@Nullable ModelBuilder graph, TensorType type) {
        Output parameter = Parameter.of(type.type(), type.shape());
        return graph == null ? parameter : parameter.node().ownedBy(graph).output();
    }

    private static List<Model.Port> ports(String stem, List<Output> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> new Model.Port(stem + i, values.get(i)))
                .toList();
    }
}
