package dev.ovdsl.ops.opset.generation;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.I32_OR_I64;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.IndexChecks;
import dev.ovdsl.ops.opset.Values;

/// Draws class indices for each row of weights, giving `[batch, numSamples]`.
///
/// @param probs `[batch, classes]`; a row need not sum to 1
/// @param convertType the type of the indices, i32 or i64
/// @param withReplacement whether a class can be drawn again
/// @param logProbs whether `probs` holds logarithms
/// @param globalSeed with `opSeed`, fixes the draws; if both are 0 they differ from run to run
@Op(opset = 13)
public record Multinomial(
        @In(value = FLOAT, rank = 2) Output probs,
        @In(value = I32_OR_I64, maxRank = 1, variable = "") Output numSamples,
        @Default("i64") ElementType convertType,
        @Default("false") boolean withReplacement,
        @Default("false") boolean logProbs,
        @Default("0") long globalSeed,
        @Default("0") long opSeed)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        IndexChecks.type(convertType, "convert_type");
        Dim samples = Values.size(numSamples, "num_samples");
        Dim classes = probs.shape().dim(1);
        if (!withReplacement && samples.min() > classes.max()) {
            throw Problem.of("cannot draw %s different classes from %s", samples, classes)
                    .hint("Pass withReplacement = true to let classes repeat.");
        }
        return new TensorType(convertType, Shape.of(probs.shape().dim(0), samples));
    }

    @Override
    public boolean isPure() {
        return false;
    }
}
