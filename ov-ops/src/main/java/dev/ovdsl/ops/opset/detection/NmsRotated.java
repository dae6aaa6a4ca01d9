package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Non-maximum suppression of rotated boxes. It gives a row of (batch, class, box) and a row of (batch, class, score)
/// for each box kept, and the number of rows.
///
/// @param boxes `[batch, boxes, 5]`: the centre's x and y, the width, the height and the angle in radians
/// @param scores `[batch, classes, boxes]`
/// @param iouThreshold a box is dropped if its intersection over union with a better one is above this
/// @param scoreThreshold only boxes that score above this are kept
/// @param sortResultDescending whether the rows are sorted by score across classes and batch items
/// @param clockwise which way a positive angle turns
@Op(
        name = "NMSRotated",
        opset = 13,
        outputs = {"indices", "scores", "count"})
public record NmsRotated(
        @In(value = FLOAT, rank = 3) Output boxes,
        @In(value = FLOAT, variable = "S", rank = 3) Output scores,
        @In(value = INDEX, maxRank = 1) Output maxOutputBoxesPerClass,
        @In(value = FLOAT, variable = "", maxRank = 1) Output iouThreshold,
        @In(value = FLOAT, variable = "", maxRank = 1) Output scoreThreshold,
        @Default("true") boolean sortResultDescending,
        @Default("i64") ElementType outputType,
        @Default("true") boolean clockwise)
        implements GreedySuppression {
    @Override
    public int coordinates() {
        return 5;
    }

    /// Unlike the other suppression ops, this one takes f64 too.
    @Override
    public void checkType(String name, ElementType type) {}
}
