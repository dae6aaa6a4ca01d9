package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceSum;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.TensorIterator;
import dev.ovdsl.ops.opset.shape.ShapeOf;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// OpenVINO drops a TensorIterator's sliced inputs if no result in use reads them, and then makes a single trip. It
/// keeps what is carried, so such a loop also carries the sum of its parts.
final class SafeScans {
    private SafeScans() {}

    /// The node, or one with the same outputs that makes all its trips.
    static Node of(Node loop) {
        if (!(loop.op() instanceof TensorIterator op)) {
            return loop;
        }
        List<Output> parts = op.portMap().inputs().stream()
                .filter(PortMap.Sliced.class::isInstance)
                .map(in -> op.body().inputs().get(in.parameter()).value())
                .filter(part -> part.type() != STRING)
                .toList();
        return op.trips().max() <= 1 || parts.isEmpty() || keeps(op, parts)
                ? loop
                : summing(loop, op, parts.getFirst());
    }

    private static boolean keeps(TensorIterator op, List<Output> parts) {
        Model body = op.body();
        Set<Node> readers = readersOf(parts, body);
        for (PortMap.In in : op.portMap().inputs()) {
            if (in instanceof PortMap.Carried carried
                    && readers.contains(result(body, carried.result()))
                    && readersOf(List.of(body.inputs().get(carried.parameter()).value()), body)
                            .contains(result(body, carried.result()))) {
                return true;
            }
        }
        return op.portMap().outputs().stream().allMatch(out -> readers.contains(result(body, out.result())));
    }

    /// The nodes that surely need the elements of one of `values`.
    private static Set<Node> readersOf(List<Output> values, Model body) {
        Set<Node> readers = new HashSet<>(values.stream().map(Output::node).toList());
        for (Node node : body.nodes()) {
            if (!(node.op() instanceof ShapeOf || Bodies.hasBody(node))
                    && node.inputs().stream().anyMatch(input -> readers.contains(input.node()))) {
                readers.add(node);
            }
        }
        return readers;
    }

    private static Node result(Model body, int place) {
        return body.outputs().get(place).value().node();
    }

    private static Node summing(Node loop, TensorIterator op, Output part) {
        Model body = op.body();
        var feeds = new ArrayList<>(op.portMap().inputs());
        feeds.add(new PortMap.Carried(
                op.inputs().size(), body.inputs().size(), body.outputs().size()));
        var inputs = new ArrayList<>(op.inputs());
        inputs.add(constant(new float[1]));

        Output sum = Scope.atRoot(() -> Parameter.of(F32, Shape.of(1)));
        var parameters = new ArrayList<>(body.inputs());
        parameters.add(new Model.Port("$sum", sum));
        var results = new ArrayList<>(body.outputs());
        try (var _ = part.node().scope().outsideBodies().enter()) {
            results.add(new Model.Port("$next_sum", add(sum, reduceSum(reshape(convert(part, F32), List.of(-1L)), 0))));
        }
        return loop.with(
                inputs,
                Map.of(
                        "body",
                        Model.of(body.name(), parameters, results, body.sinks(), body.info()),
                        "port_map",
                        new PortMap(feeds, op.portMap().outputs())));
    }
}
