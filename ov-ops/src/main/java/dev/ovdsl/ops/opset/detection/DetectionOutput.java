package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The last step of a single-shot detector: decodes boxes against their priors and suppresses overlaps. The result is
/// `[1, 1, rows, 7]`, each row (image, class, score, x1, y1, x2, y2); an image of -1 marks the end.
///
/// @param boxLogits `[batch, 4 * priors]`, times the classes if they do not share locations
/// @param classPredictions `[batch, priors * classes]`
/// @param proposals `[1 or batch, 2, 4 * priors]`: the priors, then their variances
/// @param auxClassPredictions `[batch, 2 * priors]`: a first stage's scores for background and object
/// @param auxBoxPredictions a first stage's box logits
@Op(opset = 8)
public record DetectionOutput(
        @In(value = FLOAT, rank = 2) Output boxLogits,
        @In(value = FLOAT, rank = 2) Output classPredictions,
        @In(value = FLOAT, variable = "P", rank = 3) Output proposals,
        @In(value = FLOAT, rank = 2) @Nullable Output auxClassPredictions,
        @In(value = FLOAT, rank = 2) @Nullable Output auxBoxPredictions,
        BoxDecoding decoding)
        implements SingleShotHead {}
