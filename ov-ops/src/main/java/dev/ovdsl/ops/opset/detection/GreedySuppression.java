package dev.ovdsl.ops.opset.detection;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.IndexChecks;
import dev.ovdsl.ops.opset.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that takes the best box of a class, drops those that overlap it too much, and goes on with the rest.
interface GreedySuppression extends Operation {
    Output boxes();

    Output scores();

    @Nullable
    Output maxOutputBoxesPerClass();

    @Nullable
    Output iouThreshold();

    @Nullable
    Output scoreThreshold();

    default @Nullable Output softNmsSigma() {
        return null;
    }

    ElementType outputType();

    /// How many numbers describe a box.
    default int coordinates() {
        return 4;
    }

    /// Checks the type of a floating-point input.
    default void checkType(String name, ElementType type) {
        Candidates.requireNarrow(name, type);
    }

    @Override
    default List<TensorType> inferOutputs() {
        Candidates candidates = Candidates.of(boxes(), scores(), coordinates());
        Shape rows = Shape.of(Candidates.upTo(candidates.perImage(limit(this)).times(candidates.batch())), 3);
        TensorType indices = indices(this, rows);
        return List.of(indices, indices.with(ElementType.F32), indices.with(Shape.of(1)));
    }

    /// The most boxes of a class. A file that leaves the limit out chooses none.
    static Dim limit(GreedySuppression op) {
        Output limit = op.maxOutputBoxesPerClass();
        if (limit == null) {
            return Dim.of(0);
        }
        return Values.size(limit, "max_output_boxes_per_class");
    }

    /// Checks the types and thresholds, and gives the type of the chosen indices.
    static TensorType indices(GreedySuppression op, Shape shape) {
        op.checkType("boxes", op.boxes().type());
        op.checkType("scores", op.scores().type());
        checkThreshold(op, "iou_threshold", op.iouThreshold());
        checkThreshold(op, "score_threshold", op.scoreThreshold());
        checkThreshold(op, "soft_nms_sigma", op.softNmsSigma());
        return new TensorType(IndexChecks.type(op.outputType(), "output_type"), shape);
    }

    private static void checkThreshold(GreedySuppression op, String name, @Nullable Output threshold) {
        if (threshold != null) {
            op.checkType(name, threshold.type());
            Values.requireOne(threshold, name);
        }
    }
}
