package dev.ovdsl.ops.opset.image;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import java.util.Collections;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// An op that pads a tensor and resizes some of its axes.
public interface InterpolateOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// The axes to resize; all if null.
    @Nullable
    Output axes();

    /// How the elements are sampled.
    Sampling sampling();

    /// The input that holds the new sizes or the scales.
    Output target();

    @Override
    default TensorType infer() {
        Resizing.checkTypes(data(), axes());
        Sampling sampling = sampling();
        Shape padded = Resizing.padded(data().shape(), sampling.padsBegin(), sampling.padsEnd());
        boolean byScales = sampling.shapeCalculationMode() == Sampling.ShapeCalculationMode.SCALES;
        return data().tensorType().with(Resizing.resize(padded, target(), byScales, axes()));
    }

    @Override
    default void adjustIr(Map<String, String> attributes) {
        Shape shape = data().shape();
        String zeros = Attribute.spell(Collections.nCopies(shape.hasRank() ? shape.rank() : 1, 0));
        attributes.replace("pads_begin", "", zeros);
        attributes.replace("pads_end", "", zeros);
    }
}
