package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The form of [NonMaxSuppression] that gives only indices, with a row for every box that could be kept.
@Op(name = "NonMaxSuppression", opset = 4, legacy = true)
public record NonMaxSuppression4(
        @In(value = FLOAT, rank = 3) Output boxes,
        @In(value = FLOAT, variable = "S", rank = 3) Output scores,
        @In(value = INDEX, rank = 0) @Nullable Output maxOutputBoxesPerClass,

        @In(value = FLOAT, variable = "", rank = 0) @Nullable
        Output iouThreshold,

        @In(value = FLOAT, variable = "", rank = 0) @Nullable
        Output scoreThreshold,

        @Default("corner") BoxEncoding boxEncoding,
        @Default("true") boolean sortResultDescending,
        @Default("i64") ElementType outputType)
        implements GreedySuppression {
    @Override
    public List<TensorType> inferOutputs() {
        Candidates candidates = Candidates.of(boxes, scores, coordinates());
        Dim rows = candidates.perImage(GreedySuppression.limit(this)).times(candidates.batch());
        return List.of(GreedySuppression.indices(this, Shape.of(rows, 3)));
    }
}
