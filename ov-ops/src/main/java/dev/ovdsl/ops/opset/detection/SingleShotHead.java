package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.AxisSizes;
import org.jspecify.annotations.Nullable;

/// The shape rule that both forms of [DetectionOutput] share.
interface SingleShotHead extends SingleOutputOp {
    Output boxLogits();

    Output classPredictions();

    Output proposals();

    @Nullable
    Output auxClassPredictions();

    @Nullable
    Output auxBoxPredictions();

    BoxDecoding decoding();

    /// What the attributes tell of the number of classes.
    default Dim statedClasses() {
        return Dim.UNKNOWN;
    }

    @Override
    default TensorType infer() {
        require(
                (auxClassPredictions() == null) == (auxBoxPredictions() == null),
                "aux_class_predictions needs aux_box_predictions too");
        Dim priors = priors();
        String logits = decoding().shareLocation() ? "4 * priors" : "4 * priors * classes";
        var sizes = new AxisSizes()
                .let("priors * classes", priors.times(statedClasses()))
                .match("class_predictions", classPredictions(), "batch", "priors * classes");
        Dim scores = sizes.get("priors * classes");
        Dim classes = orFail(
                scores.exactDiv(priors),
                "class_predictions has %s scores, which %s priors cannot share",
                scores,
                priors);
        sizes.let(logits, (decoding().shareLocation() ? priors : scores).times(4))
                .let("2 * priors", priors.times(2))
                .match("box_logits", boxLogits(), "batch", logits)
                .match("aux_class_predictions", auxClassPredictions(), "batch", "2 * priors")
                .match("aux_box_predictions", auxBoxPredictions(), "batch", logits);
        Dim batch = sizes.get("batch");
        Dim sets = proposals().shape().dim(0);
        require(sets.canBe(1) || sets.canBe(batch), "proposals must have a batch of 1 or %s, not %s", batch, sets);
        Dim rows = rowsPerImage(statedClasses().isStatic() ? statedClasses() : classes, scores);
        return boxLogits().tensorType().with(Shape.of(1, 1, batch.times(rows), 7));
    }

    private Dim priors() {
        int numbers = decoding().normalized() ? 4 : 5;
        String label = numbers + " * priors";
        Dim length = new AxisSizes()
                .match("proposals", proposals(), "batch", decoding().varianceEncodedInTarget() ? 1 : 2, label)
                .get(label);
        Dim priors = length.exactDiv(Dim.of(numbers));
        if (priors == null) {
            throw Problem.of("proposals has %s numbers, which is not %d for each prior", length, numbers)
                    .hint("A prior has 4 numbers with normalized = true, and 5 without.");
        }
        return priors;
    }

    private Dim rowsPerImage(Dim classes, Dim scores) {
        require(!decoding().keepTopK().isEmpty(), "keep_top_k must hold a number");
        int keep = decoding().keepTopK().getFirst();
        if (keep > 0) {
            return Dim.of(keep);
        }
        return keep == -1 && decoding().topK() > 0 ? classes.times(decoding().topK()) : scores;
    }
}
