package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.control.PortMap.Carried;
import dev.ovdsl.ops.opset.control.PortMap.Joined;
import dev.ovdsl.ops.opset.control.PortMap.Last;
import dev.ovdsl.ops.opset.control.PortMap.Sliced;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/// The inference that If, Loop and TensorIterator share.
final class Bodies {
    private Bodies() {}

    /// Checks that `ports` ties `body` to `inputCount` inputs.
    static void check(Model body, PortMap ports, int inputCount) {
        var inputs = new HashSet<Integer>();
        var parameters = new HashSet<Integer>();
        for (PortMap.In in : ports.inputs()) {
            checkPlace("input", in.input(), inputCount);
            checkPlace("parameter", in.parameter(), body.inputs().size());
            Problem.require(inputs.add(in.input()), "input %d feeds two parameters; pass it twice", in.input());
            Problem.require(parameters.add(in.parameter()), "parameter %d is fed twice", in.parameter());
            if (in instanceof Carried carried) {
                result(body, carried.result());
            }
        }
        ports.outputs().forEach(out -> result(body, out.result()));
    }

    /// Refuses a parameter that is used though nothing feeds it. `counter` is the one that a Loop feeds itself.
    static void checkFed(Model body, PortMap ports, int counter) {
        var unfed = new HashSet<Output>();
        body.inputs().forEach(port -> unfed.add(port.value()));
        ports.inputs().forEach(in -> unfed.remove(parameter(body, in.parameter())));
        if (counter != Loop.NO_COUNTER) {
            unfed.remove(parameter(body, counter));
        }
        if (!unfed.isEmpty()) {
            var used = new ArrayList<Output>();
            body.outputs().forEach(port -> used.add(port.value()));
            body.nodes().forEach(node -> used.addAll(node.inputs()));
            used.forEach(value -> Problem.require(!unfed.contains(value), "nothing feeds the body's %s", value));
        }
    }

    static void checkOneElement(String what, Shape shape) {
        Problem.require(shape.elements().canBe(1), "%s must be one value, not %s", what, shape);
    }

    static Output parameter(Model body, int place) {
        return body.inputs()
                .get(checkPlace("parameter", place, body.inputs().size()))
                .value();
    }

    static Output result(Model body, int place) {
        return body.outputs()
                .get(checkPlace("result", place, body.outputs().size()))
                .value();
    }

    /// Whether `condition` is known to be `truth` while building.
    static boolean isAlways(boolean truth, Output condition) {
        long[] values = condition.longs();
        return values != null && values.length == 1 && (values[0] != 0) == truth;
    }

    static boolean isPure(Model body) {
        return body.nodes().stream().allMatch(node -> node.op().isPure() || node.op() instanceof Parameter);
    }

    /// `body` inferred again from the node's `inputs`, with carried shapes wide enough for every trip.
    static Model fit(Model body, PortMap ports, List<Output> inputs) {
        var types = new ArrayList<TensorType>();
        body.inputs().forEach(port -> types.add(port.value().tensorType()));
        for (PortMap.In in : ports.inputs()) {
            TensorType given = inputs.get(in.input()).tensorType();
            types.set(
                    in.parameter(),
                    in instanceof Sliced s ? given.with(s.slicing().part(given.shape())) : given);
        }
        return Effort.on(body, effort -> {
            Model fitted = retype(body, types, effort);
            while (widen(types, fitted, ports)) {
                fitted = retype(body, types, effort);
            }
            return fitted;
        });
    }

    /// The outputs of a loop that makes `trips` trips.
    static List<TensorType> loopOutputs(Model body, PortMap ports, List<Output> inputs, Dim trips) {
        var types = new ArrayList<TensorType>();
        for (PortMap.Out out : ports.outputs()) {
            TensorType result = result(body, out.result()).tensorType();
            types.add(result.with(
                    switch (out) {
                        case Joined joined -> joined.slicing().joined(result.shape(), trips);
                        case Last last -> lastShape(result.shape(), last, ports, inputs, trips);
                    }));
        }
        return types;
    }

    /// With no trip, a carried value comes back as it went in.
    private static Shape lastShape(Shape result, Last last, PortMap ports, List<Output> inputs, Dim trips) {
        for (PortMap.In in : ports.inputs()) {
            if (trips.canBe(0) && in instanceof Carried carried && carried.result() == last.result()) {
                Shape initial = inputs.get(in.input()).shape();
                return trips.is(0) ? initial : result.union(initial);
            }
        }
        return result;
    }

    /// Widens the `types` of carried parameters to hold what comes back, and says whether any changed.
    private static boolean widen(List<TensorType> types, Model body, PortMap ports) {
        boolean changed = false;
        for (PortMap.In in : ports.inputs()) {
            if (in instanceof Carried carried) {
                TensorType before = types.get(in.parameter());
                Output next = result(body, carried.result());
                Problem.require(
                        next.type() == before.type(),
                        "a carried value goes in as %s and comes back as %s",
                        before,
                        next.tensorType());
                TensorType after = before.with(widen(before.shape(), next.shape()));
                changed |= !after.equals(before);
                types.set(in.parameter(), after);
            }
        }
        return changed;
    }

    /// A bound that moves is dropped at once, so that the search for a fixed point ends.
    private static Shape widen(Shape before, Shape next) {
        Shape either = before.union(next);
        for (int axis = 0; either.hasRank() && axis < either.rank(); axis++) {
            Dim old = before.dim(axis);
            Dim now = either.dim(axis);
            if (now.min() < old.min() || now.max() > old.max()) {
                long min = now.min() < old.min() ? 0 : old.min();
                either = either.with(axis, Dim.between(min, now.max() > old.max() ? Dim.UNBOUNDED : old.max()));
            }
        }
        return either;
    }

    private static Model retype(Model body, List<TensorType> types, Effort effort) {
        var replaced = new HashMap<Node, Node>();
        for (int i = 0; i < types.size(); i++) {
            Output parameter = parameter(body, i);
            TensorType type = types.get(i);
            if (!type.equals(parameter.tensorType())) {
                var changes = Map.of("element_type", type.type(), "shape", type.shape());
                replaced.put(parameter.node(), parameter.node().with(List.of(), changes));
            }
        }
        if (replaced.isEmpty()) {
            return body;
        }
        effort.spend(body.nodes().size());
        UnaryOperator<Output> now = value ->
                replaced.getOrDefault(value.node(), value.node()).outputs().get(value.index());
        for (Node node : body.nodes()) {
            replaced.putIfAbsent(
                    node, node.withInputs(node.inputs().stream().map(now).toList()));
        }
        UnaryOperator<Model.Port> port = old -> new Model.Port(old.name(), now.apply(old.value()));
        return Model.of(
                body.name(),
                body.inputs().stream().map(port).toList(),
                body.outputs().stream().map(port).toList(),
                body.sinks().stream()
                        .map(sink -> replaced.getOrDefault(sink, sink))
                        .toList(),
                body.info());
    }

    private static int checkPlace(String what, int place, int count) {
        Problem.require(place >= 0 && place < count, "there is no %s %d among the %d", what, place, count);
        return place;
    }
}
