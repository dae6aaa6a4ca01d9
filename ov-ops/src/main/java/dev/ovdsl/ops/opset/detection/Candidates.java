package dev.ovdsl.ops.opset.detection;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;

/// The sizes of the scored boxes that a suppression op chooses from.
record Candidates(Dim batch, Dim classes, Dim boxes) {
    /// Boxes of `coordinates` numbers each, which all classes share.
    static Candidates of(Output boxes, Output scores, int coordinates) {
        var sizes = new AxisSizes()
                .match("boxes", boxes, "batch", "boxes", coordinates)
                .match("scores", scores, "batch", "classes", "boxes");
        return new Candidates(sizes.get("batch"), sizes.get("classes"), sizes.get("boxes"));
    }

    /// Boxes that each class has for itself, with the number that belongs to each image.
    static Candidates perClass(Output boxes, Output scores, Output counts) {
        var sizes = new AxisSizes()
                .match("boxes", boxes, "classes", "boxes", 4)
                .match("scores", scores, "classes", "boxes");
        IndexChecks.requireBetween("roisnum", counts, 0, sizes.get("boxes").max());
        return new Candidates(counts.shape().dim(0), sizes.get("classes"), sizes.get("boxes"));
    }

    /// The most boxes of one image that can be chosen, with at most `perClass` in each class.
    Dim perImage(Dim perClass) {
        return boxes.atMost(perClass).times(classes);
    }

    /// A count that depends on the data, and is at most `most`.
    static Dim upTo(Dim most) {
        return Dim.between(0, most.max());
    }

    static void requireNarrow(String name, ElementType type) {
        if (type == ElementType.F64) {
            throw Problem.of("%s must have f32, f16 or bf16, not f64", name)
                    .hint("Add a cast, such as convert(" + name + ", F32).");
        }
    }
}
