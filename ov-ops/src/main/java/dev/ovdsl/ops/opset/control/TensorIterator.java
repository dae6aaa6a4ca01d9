package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;

/// Runs a body once for each part of its sliced inputs. The body is inferred again from the inputs.
///
/// @param inputs the values that the body uses; the port map counts them from 0, and slices at least one
@Op(opset = 1)
public record TensorIterator(@In(variable = "") List<Output> inputs, Model body, PortMap portMap) implements Operation {
    /// Checks the port map and fits the body to the inputs.
    public TensorIterator {
        Bodies.check(body, portMap, inputs.size());
        Bodies.checkFed(body, portMap, Loop.NO_COUNTER);
        body = Bodies.fit(body, portMap, inputs);
    }

    @Override
    public List<TensorType> inferOutputs() {
        return Bodies.loopOutputs(body, portMap, inputs, trips());
    }

    /// What is known of the number of trips.
    public Dim trips() {
        Dim trips = null;
        for (PortMap.In in : portMap.inputs()) {
            if (in instanceof PortMap.Sliced sliced) {
                Dim parts = sliced.slicing().trips(inputs.get(in.input()).shape());
                trips = trips == null
                        ? parts
                        : Problem.orFail(trips.merge(parts), "the sliced inputs have %s and %s parts", trips, parts);
            }
        }
        return Problem.orFail(trips, "no input is sliced, so nothing counts the trips");
    }

    @Override
    public boolean isPure() {
        return Bodies.isPure(body);
    }
}
