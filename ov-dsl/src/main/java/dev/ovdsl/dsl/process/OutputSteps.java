package dev.ovdsl.dsl.process;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import java.util.function.Function;

/// The steps from one output of a model to what the caller gets, in the order given.
public final class OutputSteps {
    private Tensor value;

    OutputSteps(Tensor value) {
        this.value = value;
    }

    /// Converts the elements. Floats become the nearest integer that the type holds.
    public OutputSteps type(ElementType type) {
        value = Stage.convert(value, Problem.orFail(type, "the type is null"));
        return this;
    }

    /// Reorders the axes, as in `layout("NCHW", "NHWC")`.
    public OutputSteps layout(String from, String to) {
        value = Layout.parse(from).convert(value, Layout.parse(to));
        return this;
    }

    /// Any function of the value so far.
    public OutputSteps then(Function<Tensor, ? extends Operand> step) {
        Problem.require(step != null, "a custom step is null");
        value = Tensor.of(Problem.orFail(step.apply(value), "a custom step returned null"));
        return this;
    }

    Tensor value() {
        return value;
    }
}
