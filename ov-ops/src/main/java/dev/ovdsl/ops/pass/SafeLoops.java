package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.greater;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.notEqual;
import static dev.ovdsl.ops.opset.control.ControlOps.ifOp;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalAnd;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.Loop;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.TensorIterator;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// When a loop makes no trip, the CPU leaves in a joined result what the previous call put there, and takes the shape
/// of a carried value from the body. So such a loop runs in an If, whose other branch has the results of no trips.
public final class SafeLoops {
    private final Node loop;
    private final Model body;
    private final PortMap ports;
    private final Dim trips;

    private SafeLoops(Node loop) {
        this.loop = loop;
        if (loop.op() instanceof Loop op) {
            body = op.body();
            ports = op.portMap();
            trips = op.trips();
        } else {
            var op = (TensorIterator) loop.op();
            body = op.body();
            ports = op.portMap();
            trips = op.trips();
        }
    }

    /// The results of a Loop or a TensorIterator. With no trip, a carried value is what it was, a joined one is empty,
    /// and any other is zeros.
    public static List<Output> of(Node given) {
        Node loop = SafeScans.of(given);
        var safe = new SafeLoops(loop);
        if (!safe.needsGuard()) {
            return loop.outputs();
        }
        List<Output> results = safe.trips.is(0) ? safe.withoutTrips(loop) : safe.guarded();
        return loop.outputs().stream()
                .map(old -> SizePlaces.like(results.get(old.index()), old))
                .toList();
    }

    private boolean needsGuard() {
        if (!trips.canBe(0)
                || loop.outputs().stream().anyMatch(one -> !one.shape().hasRank())) {
            return false;
        }
        return trips.is(0)
                || !(loop.op() instanceof Loop op)
                || mayFoldToFalse(op.executionCondition())
                || !ports.outputs().stream().allMatch(this::keepsShape);
    }

    /// The CPU then empties the carried values.
    private static boolean mayFoldToFalse(Output condition) {
        return condition.longs() == null && new Origins().of(condition) == Origins.Origin.CONSTANTS;
    }

    private boolean keepsShape(PortMap.Out out) {
        PortMap.Carried carried = carriedTo(out);
        Shape shape = carried == null
                ? Shape.UNKNOWN_RANK
                : body.inputs().get(carried.parameter()).shape();
        return shape.sameAs(shape);
    }

    private PortMap.@Nullable Carried carriedTo(PortMap.Out out) {
        for (PortMap.In in : ports.inputs()) {
            if (out instanceof PortMap.Last
                    && in instanceof PortMap.Carried carried
                    && carried.result() == out.result()) {
                return carried;
            }
        }
        return null;
    }

    private List<Output> guarded() {
        List<Output> given = loop.inputs().stream()
                .filter(input -> input.constant() == null)
                .distinct()
                .toList();
        var map = new PortMap(
                IntStream.range(0, given.size())
                        .<PortMap.In>mapToObj(i -> new PortMap.Whole(i + 1, i))
                        .toList(),
                IntStream.range(0, loop.outputs().size())
                        .<PortMap.Out>mapToObj(PortMap.Last::new)
                        .toList());
        Model entered = branch(given, Node::outputs);
        Model skipped = branch(given, this::withoutTrips);
        return SafeBranches.aroundLoop(
                ifOp(makesTrip(), given, entered, map, skipped, map).getFirst().node());
    }

    /// A model whose inputs stand for `given`, and whose outputs `results` makes of a copy of the loop.
    private Model branch(List<Output> given, Function<Node, List<Output>> results) {
        try (var cursor = loop.scope().outsideBodies().enter()) {
            var copies = new Substitution();
            given.forEach(value -> copies.put(value, Scope.atRoot(() -> Parameter.of(value.type(), value.shape()))));
            Node copy = loop.movedTo(cursor.scope(), copies.get(loop.inputs()), Map.of());
            return Model.of(
                    "body", named("in", copies.get(given)), named("out", results.apply(copy)), List.of(), List.of());
        }
    }

    private Output makesTrip() {
        if (loop.op() instanceof Loop op) {
            return logicalAnd(scalar(notEqual(op.tripCount(), 0)), scalar(op.executionCondition()));
        }
        var walked = (PortMap.Sliced) ports.inputs().stream()
                .filter(PortMap.Sliced.class::isInstance)
                .findFirst()
                .orElseThrow();
        Output length = SizePlaces.size(
                loop.inputs().get(walked.input()), walked.slicing().axis());
        return scalar(greater(length, 0));
    }

    private List<Output> withoutTrips(Node copy) {
        var places = new SizePlaces(copy);
        var results = new ArrayList<Output>();
        for (Output result : copy.outputs()) {
            PortMap.Out out = ports.outputs().get(result.index());
            PortMap.Carried carried = carriedTo(out);
            results.add(
                    carried == null
                            ? neverMade(result, out, places)
                            : copy.inputs().get(carried.input()));
        }
        return results;
    }

    /// A size that only the body can tell is the least that it can be.
    private static Output neverMade(Output result, PortMap.Out out, SizePlaces places) {
        Shape shape = result.shape();
        var sizes = new ArrayList<Object>();
        for (int axis = 0; axis < shape.rank(); axis++) {
            boolean joined = out instanceof PortMap.Joined along
                    && shape.axis(along.slicing().axis()) == axis;
            Output found = joined ? null : places.find(result.index(), axis);
            sizes.add(
                    found != null
                            ? found
                            : new long[] {joined ? 0 : shape.dim(axis).min()});
        }
        return SizePlaces.zeros(result.type(), sizes.isEmpty() ? constant(new long[0]) : concat(sizes, 0));
    }

    private static Output scalar(Output value) {
        return value.shape().equals(Shape.SCALAR) ? value : reshape(value, new long[0]);
    }

    private static List<Model.Port> named(String stem, List<Output> values) {
        return IntStream.range(0, values.size())
                .mapToObj(i -> new Model.Port(stem + i, values.get(i)))
                .toList();
    }
}
