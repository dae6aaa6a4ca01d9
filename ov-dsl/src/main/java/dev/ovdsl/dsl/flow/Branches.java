package dev.ovdsl.dsl.flow;

import static dev.ovdsl.ops.define.Sources.constant;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.control.ControlOps;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Builds If nodes.
final class Branches {
    private static final long BEYOND_ANY_SIZE = Integer.MAX_VALUE - 1;

    private Branches() {}

    static List<Output> choose(Output condition, Supplier<List<Output>> then, Supplier<List<Output>> otherwise) {
        Body yes = Body.trace(null, List.of(), _ -> then.get());
        Body no = Body.trace(null, List.of(), _ -> otherwise.get());
        List<Output> results = ifNode(condition, yes, no);
        if (results.stream().allMatch(result -> openAxis(result) < 0)) {
            return results;
        }
        results = ifNode(condition, yes.withResult(constant(List.of(0L))), no.withResult(constant(List.of(0L))));
        Output end = ArithmeticOps.maximum(results.getLast(), BEYOND_ANY_SIZE);
        return results.subList(0, results.size() - 1).stream()
                .map(result -> kept(result, end))
                .toList();
    }

    /// The CPU can reuse the memory of an If's result of changing size before it is read. It does not if the reader is
    /// a node whose shape depends on data, so the result is sliced, whole, up to an `end` that only the If knows.
    private static Output kept(Output result, Output end) {
        int axis = openAxis(result);
        if (axis < 0) {
            return result;
        }
        Output whole = IndexingOps.slice(result, List.of(0L), end, List.of(1L), o -> o.axes(List.of((long) axis)));
        return ShapeOps.assumeShape(whole, result.shape());
    }

    /// The first axis whose size is not static, or -1.
    private static int openAxis(Output value) {
        Shape shape = value.shape();
        return IntStream.range(0, shape.hasRank() && value.type() != ElementType.STRING ? shape.rank() : 0)
                .filter(axis -> !shape.dim(axis).isStatic())
                .findFirst()
                .orElse(-1);
    }

    private static List<Output> ifNode(Output condition, Body yes, Body no) {
        var inputs = new ArrayList<Output>();
        PortMap yesPorts = ports(yes, inputs);
        PortMap noPorts = ports(no, inputs);
        return ControlOps.ifOp(condition, inputs, yes.model(), yesPorts, no.model(), noPorts);
    }

    /// The results of `loop` if it makes a trip, and else `skipped`. With no trips the CPU leaves in a stacked
    /// result what the previous call put there, and it takes a result's shape from the body.
    static List<Output> unlessIdle(Output makesTrip, Supplier<List<Output>> loop, Supplier<List<Output>> skipped) {
        long[] known = makesTrip.longs();
        if (known == null) {
            return choose(makesTrip, loop, skipped);
        }
        List<Output> results = loop.get();
        return known[0] == 0 ? skipped.get() : results;
    }

    /// `value` as a boolean scalar.
    static Output condition(Output value) {
        if (value.type() != ElementType.BOOLEAN || !value.shape().elements().canBe(1)) {
            throw Problem.of(
                    "A condition must be one boolean, not %s. Reduce it with any() or all(), or choose element by"
                            + " element with where",
                    value.tensorType());
        }
        return scalar(value);
    }

    static Output scalar(Output value) {
        return value.shape().equals(Shape.SCALAR) ? value : ShapeOps.reshape(value, new long[0]);
    }

    private static PortMap ports(Body body, List<Output> inputs) {
        List<PortMap.Out> outputs = IntStream.range(0, body.model().outputs().size())
                .<PortMap.Out>mapToObj(PortMap.Last::new)
                .toList();
        return new PortMap(body.feedCaptured(inputs, 1), outputs);
    }
}
