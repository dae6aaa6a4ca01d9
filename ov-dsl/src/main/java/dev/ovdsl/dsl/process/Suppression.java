package dev.ovdsl.dsl.process;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.detection.DetectionOps;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Non-maximum suppression, class by class, of a detector's candidates.
///
/// It gives, for each image and best first, `boxes` `[batch, limit, 4]` as left, top, right and bottom, `scores` and
/// `labels` `[batch, limit]`, and their `count` `[batch]`. Places past the count hold zeros, and -1 for a label.
public final class Suppression {
    private final Function<String, Tensor> outputs;
    private @Nullable Tensor boxes;
    private @Nullable Tensor scores;
    private BoxFormat format = BoxFormat.XYXY;
    private boolean normalized;
    private double iouThreshold = 0.45;
    private double scoreThreshold = 0.25;
    private int limit = 100;
    private @Nullable String image;

    Suppression(Function<String, Tensor> outputs) {
        this.outputs = outputs;
    }

    /// The output that holds the boxes, `[batch, candidates, 4]`.
    public Suppression boxes(String output) {
        return boxes(output, value -> value);
    }

    /// The boxes, `[batch, candidates, 4]`, as a function of an output.
    public Suppression boxes(String output, Function<Tensor, ? extends Operand> pick) {
        boxes = read(output, pick);
        Problem.require(
                boxes.rank() == 3 && boxes.shape().dim(2).canBe(4),
                "the boxes must be [batch, candidates, 4], not %s",
                boxes.shape());
        return this;
    }

    /// The output that holds the scores: `[batch, candidates, classes]`, or `[batch, candidates]` for one class.
    public Suppression scores(String output) {
        return scores(output, value -> value);
    }

    /// The scores as a function of an output.
    public Suppression scores(String output, Function<Tensor, ? extends Operand> pick) {
        Tensor found = read(output, pick);
        scores = found.rank() == 2 ? found.unsqueeze(-1) : found;
        return this;
    }

    /// What a box's numbers are. By default [BoxFormat#XYXY].
    public Suppression format(BoxFormat given) {
        format = Problem.orFail(given, "the box format is null");
        return this;
    }

    /// Says that the detector's boxes run from 0 to 1 over its image, and are not in pixels.
    public Suppression normalized() {
        normalized = true;
        return this;
    }

    /// A box is dropped if its intersection over union with a better one of its class is above this. By default 0.45.
    public Suppression iouThreshold(double threshold) {
        Problem.require(threshold >= 0 && threshold <= 1, "iouThreshold must be from 0 to 1, not %s", threshold);
        iouThreshold = threshold;
        return this;
    }

    /// Only boxes that score above this are kept. By default 0.25.
    public Suppression scoreThreshold(double threshold) {
        Problem.require(Double.isFinite(threshold), "scoreThreshold must be finite, not %s", threshold);
        scoreThreshold = threshold;
        return this;
    }

    /// The most boxes for an image. By default 100.
    public Suppression limit(int most) {
        Problem.require(most > 0, "the limit must be positive, not %d", most);
        limit = most;
        return this;
    }

    /// The input that the boxes lie in, where several were resized or cropped.
    public Suppression image(String input) {
        image = input;
        return this;
    }

    @Nullable
    String image() {
        return image;
    }

    /// The new outputs by name. With a placement, the boxes are in the pixels of the caller's image.
    Map<String, Tensor> results(@Nullable Placement placement) {
        Tensor corners = format.toCorners(Problem.orFail(boxes, "say which output holds the boxes, with boxes(name)"));
        Tensor rated = Problem.orFail(scores, "say which output holds the scores, with scores(name)");
        Problem.require(
                rated.rank() == 3
                        && rated.shape().slice(0, 2).merge(corners.shape().slice(0, 2)) != null,
                "the scores must be [batch, candidates, classes] for the boxes %s, not %s",
                corners.shape(),
                rated.shape());
        var kept = DetectionOps.nonMaxSuppression(
                corners,
                rated.swapAxes(1, 2),
                options -> options.maxOutputBoxesPerClass(limit)
                        .iouThreshold(iouThreshold)
                        .scoreThreshold(scoreThreshold)
                        .outputType(I32));
        // The op lists all images' boxes together. Spare rows of no image let each image take `limit` of them.
        Tensor rows = Tensor.concat(List.of(Tensor.of(kept.indices()), Tensor.full(-1, I32, limit, 3)), 0);
        Tensor rowScores = Tensor.concat(List.of(Tensor.of(kept.scores()).get(":, 2"), Tensor.zeros(F32, limit)), 0);
        Tensor owned =
                rows.get(":, 0").equal(Tensor.range(corners.size(0)).cast(I32).unsqueeze(1));
        Tensor best = owned.where(rowScores, -Float.MAX_VALUE).topK(limit, 1).indices();
        Tensor count = owned.cast(I32).sum(1).minimum(limit);
        Tensor real = Tensor.range(limit).less(count.unsqueeze(1));
        Tensor candidates = rows.get(":, 2").maximum(0).gather(best, 0);
        Tensor chosen = corners.gatherElements(candidates.unsqueeze(-1).tile(1, 1, 4), 1);
        if (placement != null) {
            chosen = placement.toOriginal(
                    normalized ? chosen.mul(placement.size().tile(2)) : chosen);
        }
        return named(List.of(
                real.unsqueeze(-1).where(chosen, 0),
                real.where(rowScores.gather(best, 0), 0),
                real.where(rows.get(":, 1").gather(best, 0), -1),
                count));
    }

    private Tensor read(String output, Function<Tensor, ? extends Operand> pick) {
        return new OutputSteps(outputs.apply(output)).then(pick).value().cast(F32);
    }

    private static Map<String, Tensor> named(List<Tensor> results) {
        var named = new LinkedHashMap<String, Tensor>();
        List.of("boxes", "scores", "labels", "count").forEach(name -> named.put(name, results.get(named.size())));
        return named;
    }
}
