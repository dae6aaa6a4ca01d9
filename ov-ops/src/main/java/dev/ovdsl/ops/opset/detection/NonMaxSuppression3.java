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

/// The form of [NonMaxSuppression] that gives only indices, and declares no more rows than there are boxes.
@Op(name = "NonMaxSuppression", opset = 3, alsoReads = 1, legacy = true)
public record NonMaxSuppression3(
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
        Dim rows = candidates.boxes().atMost(GreedySuppression.limit(this).times(candidates.classes()));
        return List.of(GreedySuppression.indices(this, Shape.of(rows, 3)));
    }
}
