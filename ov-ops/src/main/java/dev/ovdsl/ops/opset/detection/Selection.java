package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Attributes;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.opset.IndexChecks;
import java.util.List;

/// Which detections [MatrixNms] and [MulticlassNms] give, and in what order.
///
/// @param sortResultAcrossBatch whether the sorting spans all images
/// @param scoreThreshold only boxes that score above this are considered
/// @param nmsTopK the most boxes of a class to consider; -1 for all
/// @param keepTopK the most boxes of an image to keep; -1 for all
/// @param backgroundClass a class to leave out; -1 for none
/// @param normalized false if coordinates are whole pixels, so that a box includes its far edge
@Attributes
public record Selection(
        @Default("none") Order sortResultType,
        @Default("false") boolean sortResultAcrossBatch,
        @Default("i64") ElementType outputType,
        @Default("0") double scoreThreshold,
        @Default("-1") int nmsTopK,
        @Default("-1") int keepTopK,
        @Default("-1") int backgroundClass,
        @Default("true") boolean normalized) {
    /// What the detections are sorted by.
    public enum Order {
        CLASSID,
        SCORE,
        NONE
    }

    List<TensorType> outputs(ElementType boxType, Candidates candidates) {
        Candidates.requireNarrow("boxes", boxType);
        require(backgroundClass >= -1, "background_class must be a class or -1, not %d", backgroundClass);
        Dim perImage = candidates.perImage(limit("nms_top_k", nmsTopK)).atMost(limit("keep_top_k", keepTopK));
        Dim rows = Candidates.upTo(perImage.times(candidates.batch()));
        ElementType indexType = IndexChecks.type(outputType, "output_type");
        return List.of(
                new TensorType(boxType, Shape.of(rows, 6)),
                new TensorType(indexType, Shape.of(rows, 1)),
                new TensorType(indexType, Shape.of(candidates.batch())));
    }

    private static Dim limit(String name, int count) {
        require(count >= -1, "%s must be a count or -1, not %d", name, count);
        return count == -1 ? Dim.UNKNOWN : Dim.of(count);
    }
}
