package dev.ovdsl.dsl.flow;

import static dev.ovdsl.ops.define.Sources.constant;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.control.ControlOps;
import dev.ovdsl.ops.opset.control.Loop;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import dev.ovdsl.ops.opset.logic.LogicOps;
import dev.ovdsl.ops.pass.SafeLoops;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// Builds Loop nodes.
final class Loops {
    private static final long NO_LIMIT = -1;
    private static final int FIRST_INPUT = 2;
    private static final TensorType COUNTER = new TensorType(ElementType.I32, Shape.SCALAR);

    private Loops() {}

    static List<Output> repeat(Output count, Carry carry, BiFunction<Output, List<Output>, List<Output>> step) {
        Problem.require(
                count.type().isInteger() && count.shape().elements().canBe(1),
                "The number of trips must be one integer, not %s",
                count.tensorType());
        Output trips = ConversionOps.convert(Branches.scalar(count), ElementType.I64);
        var types = new ArrayList<>(carry.types());
        types.add(COUNTER);
        Body body = Body.trace(carry.graph(List.of(count)), types, values -> {
            List<Output> next = carry.handOn(values, step.apply(values.getLast(), values.subList(0, carry.size())));
            return withCondition(next, constant(true));
        });
        return loop(ArithmeticOps.maximum(trips, 0), carry, body, carry.size());
    }

    static List<Output> whileTrue(Carry carry, Function<List<Output>, Output> goOn, UnaryOperator<List<Output>> step) {
        // The test is needed before the first trip and after each, but its lambda runs once like any other.
        Body test = Body.trace(
                carry.graph(List.of()), carry.types(), values -> List.of(Branches.condition(goOn.apply(values))));
        Body body = Body.trace(carry.graph(List.of()), carry.types(), values -> {
            List<Output> next = carry.handOn(values, step.apply(values));
            return withCondition(next, test.replay(next).getFirst());
        });
        // The CPU empties the carried values if the first condition folds to false, but gets a count of 0 right.
        Output entered = test.replay(carry.initial()).getFirst();
        return loop(LogicOps.select(entered, NO_LIMIT, 0L), carry, body, Loop.NO_COUNTER);
    }

    private static List<Output> loop(Output trips, Carry carry, Body body, int counter) {
        var inputs = new ArrayList<>(carry.initial());
        List<PortMap.In> feeds = carry.feeds(FIRST_INPUT);
        feeds.addAll(body.feedCaptured(inputs, FIRST_INPUT));
        var ports = new PortMap(feeds, carry.lasts());
        List<Output> results = ControlOps.loop(
                trips, true, inputs, body.model(), ports, carry.size(), options -> options.counterParameter(counter));
        return SafeLoops.of(results.getFirst().node());
    }

    private static List<Output> withCondition(List<Output> next, Output condition) {
        var results = new ArrayList<>(next);
        results.add(condition);
        return results;
    }
}
