package dev.ovdsl.ops.opset.control;

import static dev.ovdsl.ops.Accepts.BOOLEAN;

import com.google.common.collect.ImmutableList;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.ArrayList;
import java.util.List;

/// Runs one of two bodies and returns its results. Each body is inferred again from the inputs, unless the condition is
/// known to rule it out.
///
/// @param condition one boolean
/// @param inputs the values that the bodies use; the port maps count them from 1
@Op(opset = 8)
public record If(
        @In(value = BOOLEAN, maxRank = 1) Output condition,
        @In(variable = "") List<Output> inputs,
        Model thenBody,
        PortMap thenPortMap,
        Model elseBody,
        PortMap elsePortMap)
        implements Operation {

    /// Checks the port maps and fits the bodies to the inputs.
    public If {
        Bodies.checkOneElement("the condition", condition.shape());
        List<Output> all =
                ImmutableList.<Output>builder().add(condition).addAll(inputs).build();
        thenBody = fit(thenBody, thenPortMap, all, Bodies.isAlways(false, condition));
        elseBody = fit(elseBody, elsePortMap, all, Bodies.isAlways(true, condition));
    }

    @Override
    public List<TensorType> inferOutputs() {
        int count = thenPortMap.outputs().size();
        Problem.require(
                count == elsePortMap.outputs().size(),
                "the branches give %d and %d outputs",
                count,
                elsePortMap.outputs().size());
        var types = new ArrayList<TensorType>();
        for (int i = 0; i < count; i++) {
            TensorType yes = Bodies.result(
                            thenBody, thenPortMap.outputs().get(i).result())
                    .tensorType();
            TensorType no = Bodies.result(elseBody, elsePortMap.outputs().get(i).result())
                    .tensorType();
            Problem.require(yes.type() == no.type(), "output %d is %s in one branch and %s in the other", i, yes, no);
            types.add(either(yes, no));
        }
        return types;
    }

    @Override
    public boolean isPure() {
        return Bodies.isPure(thenBody) && Bodies.isPure(elseBody);
    }

    private TensorType either(TensorType yes, TensorType no) {
        if (Bodies.isAlways(true, condition)) {
            return yes;
        }
        return Bodies.isAlways(false, condition) ? no : yes.with(yes.shape().union(no.shape()));
    }

    private static Model fit(Model body, PortMap ports, List<Output> inputs, boolean neverRuns) {
        Problem.require(
                ports.inputs().stream().allMatch(PortMap.Whole.class::isInstance)
                        && ports.outputs().stream().allMatch(PortMap.Last.class::isInstance),
                "a branch takes and gives whole values; only a loop slices, carries and joins");
        Bodies.check(body, ports, inputs.size());
        Bodies.checkFed(body, ports, Loop.NO_COUNTER);
        return neverRuns ? body : Bodies.fit(body, ports, inputs);
    }
}
