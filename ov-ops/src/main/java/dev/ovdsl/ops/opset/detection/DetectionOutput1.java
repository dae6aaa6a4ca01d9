package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.Accepts.FLOAT;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The form of [DetectionOutput] that is told the number of classes.
@Op(name = "DetectionOutput", opset = 1, legacy = true)
public record DetectionOutput1(
        @In(value = FLOAT, rank = 2) Output boxLogits,
        @In(value = FLOAT, rank = 2) Output classPredictions,
        @In(value = FLOAT, variable = "P", rank = 3) Output proposals,
        @In(value = FLOAT, rank = 2) @Nullable Output auxClassPredictions,
        @In(value = FLOAT, rank = 2) @Nullable Output auxBoxPredictions,
        int numClasses,
        BoxDecoding decoding)
        implements SingleShotHead {
    @Override
    public Dim statedClasses() {
        return Dim.of(Regions.positive("num_classes", numClasses));
    }
}
