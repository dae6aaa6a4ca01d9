package dev.ovdsl.ops.opset.control;

import static dev.ovdsl.ops.Accepts.BOOLEAN;
import static dev.ovdsl.ops.Accepts.INDEX;

import com.google.common.collect.ImmutableList;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Runs a body until a number of trips is reached or a condition turns false. The body is inferred again from the
/// inputs.
///
/// @param tripCount the most trips; -1 for no limit
/// @param executionCondition whether to make the first trip
/// @param inputs the values that the body uses; the port map counts them from 2
/// @param conditionResult the place of the body's output that says whether to make another trip
/// @param counterParameter the place of the body's input that gets the number of the trip, from 0; -1 for none
@Op(opset = 5)
public record Loop(
        @In(value = INDEX, maxRank = 1) Output tripCount,
        @In(value = BOOLEAN, maxRank = 1) Output executionCondition,
        @In(variable = "") List<Output> inputs,
        Model body,
        PortMap portMap,
        int conditionResult,
        @Default("-1") int counterParameter)
        implements Operation {

    /// The `counterParameter` of a body that does not ask for the number of the trip.
    public static final int NO_COUNTER = -1;

    /// Checks the port map and fits the body to the inputs.
    public Loop {
        Bodies.checkOneElement("the trip count", tripCount.shape());
        Bodies.checkOneElement("the condition", executionCondition.shape());
        List<Output> all = all(tripCount, executionCondition, inputs);
        Bodies.check(body, portMap, all.size());
        Bodies.checkFed(body, portMap, counterParameter);
        body = Bodies.fit(body, portMap, all);
    }

    @Override
    public List<TensorType> inferOutputs() {
        Output goOn = Bodies.result(body, conditionResult);
        Problem.require(goOn.type() == ElementType.BOOLEAN, "the body's condition is %s, not boolean", goOn.type());
        Bodies.checkOneElement("the body's condition", goOn.shape());
        if (counterParameter != NO_COUNTER) {
            Output counter = Bodies.parameter(body, counterParameter);
            Problem.require(counter.type().isInteger(), "the body's counter is %s, not an integer", counter.type());
            Bodies.checkOneElement("the body's counter", counter.shape());
        }
        return Bodies.loopOutputs(body, portMap, all(tripCount, executionCondition, inputs), trips());
    }

    /// What is known of the number of trips.
    public Dim trips() {
        if (Bodies.isAlways(false, executionCondition)) {
            return Dim.of(0);
        }
        List<Dim> values = tripCount.values();
        Dim trips = values == null ? Dim.UNKNOWN : values.getFirst();
        if (trips.min() < 0) {
            trips = Dim.between(trips.max() < 0 ? 1 : 0, Dim.UNBOUNDED);
        }
        Output goOn = Bodies.result(body, conditionResult);
        if (!Bodies.isAlways(true, goOn)) {
            trips = Bodies.isAlways(false, goOn) ? trips.atMost(1) : trips.union(trips.atMost(1));
        }
        return Bodies.isAlways(true, executionCondition) ? trips : trips.union(Dim.of(0));
    }

    @Override
    public boolean isPure() {
        return Bodies.isPure(body);
    }

    private static List<Output> all(Output tripCount, Output condition, List<Output> inputs) {
        return ImmutableList.<Output>builder()
                .add(tripCount, condition)
                .addAll(inputs)
                .build();
    }
}
