package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The form of [NonMaxSuppression] whose soft suppression still drops the boxes above `iou_threshold`.
@Op(name = "NonMaxSuppression", opset = 5, legacy = true)
public record NonMaxSuppression5(
        @In(value = FLOAT, rank = 3) Output boxes,
        @In(value = FLOAT, variable = "S", rank = 3) Output scores,
        @In(value = INDEX, maxRank = 1) @Nullable Output maxOutputBoxesPerClass,

        @In(value = FLOAT, variable = "", maxRank = 1) @Nullable
        Output iouThreshold,

        @In(value = FLOAT, variable = "", maxRank = 1) @Nullable
        Output scoreThreshold,

        @In(value = FLOAT, variable = "", maxRank = 1) @Nullable
        Output softNmsSigma,

        @Default("corner") BoxEncoding boxEncoding,
        @Default("true") boolean sortResultDescending,
        @Default("i64") ElementType outputType)
        implements GreedySuppression {}
