package dev.ovdsl.dsl.flow;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.ControlOps;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.pass.SafeBranches;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Builds If nodes.
final class Branches {
    private Branches() {}

    static List<Output> choose(Output condition, Supplier<List<Output>> then, Supplier<List<Output>> otherwise) {
        Body yes = Body.trace(null, List.of(), _ -> then.get());
        Body no = Body.trace(null, List.of(), _ -> otherwise.get());
        var inputs = new ArrayList<Output>();
        PortMap yesPorts = ports(yes, inputs);
        PortMap noPorts = ports(no, inputs);
        List<Output> results = ControlOps.ifOp(condition, inputs, yes.model(), yesPorts, no.model(), noPorts);
        return SafeBranches.of(results.getFirst().node());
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
