package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import org.jspecify.annotations.Nullable;

/// Gives what the variable's [Assign] stored on the previous call. [Variables] has the factories.
///
/// @param initValue the value on the first call and after a reset; zeros if it is left out
/// @param variableShape holds the initial value's shape and that of every value stored
public record ReadValue(@Nullable Output initValue, String variableId, ElementType variableType, Shape variableShape)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Problem.require(!variableId.isEmpty(), "variable_id is empty");
        if (initValue != null) {
            checkHolds("the initial value", initValue);
        }
        return new TensorType(variableType, variableShape);
    }

    /// Refuses a value that the variable cannot hold. `what` names it in the error.
    public void checkHolds(String what, Output value) {
        Problem.require(
                value.type() == variableType && variableShape.merge(value.shape()) != null,
                "%s is %s, which does not fit the variable \"%s\" of %s",
                what,
                value.tensorType(),
                variableId,
                new TensorType(variableType, variableShape));
    }

    @Override
    public boolean isPure() {
        return false;
    }
}
