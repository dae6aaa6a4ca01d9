package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// Keeps the best-scoring boxes of each class and drops those that overlap them too much. It gives a row of
/// (batch, class, box) and a row of (batch, class, score) for each box kept, and the number of rows.
///
/// @param boxes `[batch, boxes, 4]`
/// @param scores `[batch, classes, boxes]`
/// @param maxOutputBoxesPerClass the most boxes to keep in a class; by default there is no limit. A layer of a
///     file that leaves it out keeps none, as the specification says
/// @param iouThreshold a box is dropped if its intersection over union with a better one is above this
/// @param scoreThreshold only boxes that score above this are kept
/// @param softNmsSigma if above 0, overlapping boxes have their scores lowered by a Gaussian of this width instead
/// @param sortResultDescending whether the rows are sorted by score across classes and batch items
@Op(
        opset = 9,
        outputs = {"indices", "scores", "count"})
public record NonMaxSuppression(
        @In(value = FLOAT, rank = 3) Output boxes,
        @In(value = FLOAT, variable = "S", rank = 3) Output scores,

        @In(value = INDEX, maxRank = 1) @Default(value = "2147483647", inFiles = "0")
        Output maxOutputBoxesPerClass,

        @In(value = FLOAT, variable = "", maxRank = 1) @Default("0") @Nullable
        Output iouThreshold,

        @In(value = FLOAT, variable = "", maxRank = 1) @Default("0") @Nullable
        Output scoreThreshold,

        @In(value = FLOAT, variable = "", maxRank = 1) @Nullable
        Output softNmsSigma,

        @Default("corner") BoxEncoding boxEncoding,
        @Default("true") boolean sortResultDescending,
        @Default("i64") ElementType outputType)
        implements GreedySuppression {}
