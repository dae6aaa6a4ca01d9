package dev.ovdsl.ops.opset.generation;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Values;

/// Draws numbers evenly from `min` up to but not including `max`.
///
/// @param shape the sizes of the result
/// @param outputType the type of the result, and of `min` and `max`
/// @param globalSeed with `opSeed`, fixes the draws; if both are 0 they differ from run to run
/// @param alignment the framework whose generator is imitated
@Op(opset = 8)
public record RandomUniform(
        @In(value = I32_OR_I64, rank = 1, variable = "") Output shape,
        @In(value = NUMERIC, maxRank = 1) Output min,
        @In(value = NUMERIC, maxRank = 1) Output max,
        ElementType outputType,
        @Default("0") long globalSeed,
        @Default("0") long opSeed,
        @Default("tensorflow") Alignment alignment)
        implements SingleOutputOp {
    /// Whose sequence of numbers a seed gives.
    public enum Alignment {
        TENSORFLOW,
        PYTORCH
    }

    @Override
    public TensorType infer() {
        if (min.type() != outputType) {
            throw Problem.of("output_type is %s, but min and max are %s", outputType, min.type())
                    .hint("Give the limits as " + outputType + " constants.");
        }
        Values.requireOne(min, "min");
        Values.requireOne(max, "max");
        NdArray low = min.constant();
        NdArray high = max.constant();
        require(low == null || high == null || low.getDouble(0) < high.getDouble(0), "min must be below max");
        return new TensorType(outputType, Values.shape(shape, "shape"));
    }

    @Override
    public boolean isPure() {
        return false;
    }
}
