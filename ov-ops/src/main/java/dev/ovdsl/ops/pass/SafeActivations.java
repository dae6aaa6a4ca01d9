package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.activation.Sigmoid;
import dev.ovdsl.ops.opset.activation.Tanh;
import dev.ovdsl.ops.opset.arithmetic.Add;
import dev.ovdsl.ops.opset.arithmetic.Divide;
import dev.ovdsl.ops.opset.arithmetic.Erf;
import dev.ovdsl.ops.opset.arithmetic.Multiply;
import java.util.Arrays;
import java.util.stream.DoubleStream;

/// Arithmetic that OpenVINO takes for an activation which it only resembles.
final class SafeActivations {
    /// The factors in the spellings of GELU: inside erf, inside tanh, and of the cube there.
    private static final double[] OF_ERF = {Math.sqrt(2), Math.sqrt(0.5)};

    private static final double OF_TANH = Math.sqrt(2 / Math.PI);
    private static final double[] OF_CUBE = {0.044715, 0.044715 * OF_TANH};

    /// OpenVINO accepts factors that are off by up to this share; those off by less than [#ROUNDING] do no harm.
    private static final double TOLERANCE = 0.03;

    private static final double ROUNDING = 2e-5;

    /// How many steps before the tanh the factor of the cube may stand.
    private static final int REACH = 4;

    private SafeActivations() {}

    /// `node`, with its input set apart if it is the middle of such a pattern.
    static Node of(Node node, Origins origins) {
        boolean mistaken = switch (node.op()) {
            case Erf(Output data) -> factors(data, 1).anyMatch(factor -> isNearMiss(factor, OF_ERF));
            case Tanh(Output data) ->
                factors(data, REACH).anyMatch(factor -> error(factor, OF_CUBE) < TOLERANCE)
                        && factors(data, REACH)
                                .anyMatch(factor -> isNearMiss(factor, OF_CUBE) || isNearMiss(factor, OF_TANH));
            case Sigmoid(Output data) -> hasRunTimeSlope(data, origins);
            default -> false;
        };
        return mistaken ? node.withInput(0, Barriers.unfused(node.inputs().getFirst())) : node;
    }

    /// Swish takes its slope as a scalar, and the fusion hands it any array of one element.
    private static boolean hasRunTimeSlope(Output value, Origins origins) {
        return value.node().op() instanceof Multiply
                && value.node().inputs().stream()
                        .anyMatch(slope -> slope.shape().elements().is(1)
                                && slope.shape().rank() > 0
                                && origins.of(slope) != Origins.Origin.CONSTANTS);
    }

    /// The constants of one element in the last `steps` sums and products that lead to `value`.
    private static DoubleStream factors(Output value, int steps) {
        NdArray known =
                value.shape().elements().is(1) ? Origins.beforeCasts(value).constant() : null;
        if (known != null) {
            return DoubleStream.of(known.getDouble(0));
        }
        Operation op = value.node().op();
        return steps > 0 && (op instanceof Multiply || op instanceof Divide || op instanceof Add)
                ? value.node().inputs().stream().flatMapToDouble(input -> factors(input, steps - 1))
                : DoubleStream.empty();
    }

    private static boolean isNearMiss(double factor, double... exact) {
        double error = error(factor, exact);
        return error > ROUNDING && error < TOLERANCE;
    }

    private static double error(double factor, double... exact) {
        return Arrays.stream(exact).map(one -> Math.abs(factor / one - 1)).min().orElseThrow();
    }
}
