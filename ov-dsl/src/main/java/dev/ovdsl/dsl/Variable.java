package dev.ovdsl.dsl;

import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.opset.control.ControlOps;
import dev.ovdsl.ops.opset.control.Feedback;
import dev.ovdsl.ops.opset.control.ReadValue;

/// State that a request keeps from one call to the next. [Graph#variable] declares it.
///
///     Variable total = g.variable("total", 0f);
///     g.output("total", total.assign(total.read().add(x)));
public final class Variable {
    private final ModelBuilder graph;
    private final Output value;
    private boolean assigned;

    Variable(ModelBuilder graph, Output value) {
        this.graph = graph;
        this.value = value;
    }

    /// The full name, which is the variable's id in the IR.
    public String name() {
        return declaration().variableId();
    }

    /// The value at the start of a call, also after [#assign].
    public Tensor read() {
        return Tensor.of(value);
    }

    /// Stores a tensor or a literal for the next call, and returns it. A variable is assigned exactly once.
    public synchronized Tensor assign(Object next) {
        Problem.require(!assigned, "The variable \"%s\" is assigned twice; choose one value with where", name());
        Problem.require(
                Scope.current().sharesBodyWith(value.node().scope()),
                "The variable \"%s\" is assigned inside a branch or a loop; assign the result of that instead",
                name());
        Tensor stored = next instanceof Operand operand ? Tensor.of(operand) : Tensor.constant(next, value.type());
        declaration().checkHolds("The value assigned", stored.output());
        graph.sink(ControlOps.assign(Feedback.stored(value, stored.output()), name())
                .node());
        assigned = true;
        return stored;
    }

    @Override
    public String toString() {
        return name() + ": " + value.tensorType();
    }

    synchronized boolean isAssigned() {
        return assigned;
    }

    private ReadValue declaration() {
        return (ReadValue) value.node().op();
    }
}
