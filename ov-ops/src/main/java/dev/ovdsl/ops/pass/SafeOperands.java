package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.activation.PRelu;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A computed constant that OpenVINO cannot fold, the plugin works out once. An elementwise op of the same size that
/// is its only reader then writes its result over it, and every later call is wrong. The outputs of a split count as
/// two readers, and a split of a constant that does fold goes with it.
final class SafeOperands implements Rule {
    private final Origins origins;

    SafeOperands(Origins origins) {
        this.origins = origins;
    }

    @Override
    public @Nullable List<Output> apply(Node node) {
        if (!isElementwise(node.op())
                || !node.output().shape().isStatic()
                || origins.of(node.output()) == Origins.Origin.CONSTANTS) {
            return null;
        }
        try (var _ = Scope.open("cpu")) {
            List<Output> inputs = node.inputs().stream()
                    .map(input -> mayBeOverwritten(input, node.output()) ? shielded(input) : input)
                    .toList();
            if (inputs.equals(node.inputs())) {
                return null;
            }
            Output result = node.withInputs(inputs).output();
            return List.of(node.output().shape().equals(Shape.SCALAR) ? ShapeOps.squeeze(result) : result);
        }
    }

    private boolean mayBeOverwritten(Output operand, Output result) {
        boolean isLastConstant = origins.of(operand) == Origins.Origin.CONSTANTS
                || (origins.mayTurnConstant(operand) && !origins.mayTurnConstant(result));
        return isLastConstant
                && origins.unmoved(operand).constant() == null
                && operand.node().outputs().size() == 1
                && !operand.shape().isEmpty()
                && operand.shape().elements().equals(result.shape().elements());
    }

    private static Output shielded(Output constant) {
        Output rows = constant.shape().rank() == 0 ? ShapeOps.unsqueeze(constant, 0) : constant;
        return ShapeOps.variadicSplit(rows, 0, List.of(-1L, 0L)).getFirst();
    }

    private static boolean isElementwise(Operation op) {
        return op instanceof BinaryOp || op instanceof Select || op instanceof PRelu;
    }
}
