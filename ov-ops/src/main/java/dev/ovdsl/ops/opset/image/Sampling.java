package dev.ovdsl.ops.opset.image;

import dev.ovdsl.ops.define.Attributes;
import dev.ovdsl.ops.define.Default;
import java.util.List;

/// How [Interpolate] finds the size and the elements of its result.
///
/// @param mode how neighbouring elements are combined
/// @param shapeCalculationMode whether the new sizes are given, or factors for the old ones
/// @param coordinateTransformationMode how a position in the result maps to one in the data
/// @param nearestMode for `nearest`, how that position is rounded
/// @param antialias whether to smooth when shrinking; the CPU ignores it
/// @param padsBegin the zeros added before each axis of the data first; none if empty
/// @param padsEnd the zeros added after each axis of the data first; none if empty
/// @param cubeCoeff the coefficient of the cubic kernel; Pillow uses -0.5
@Attributes
public record Sampling(
        Mode mode,
        @Default("sizes") ShapeCalculationMode shapeCalculationMode,
        @Default("half_pixel") CoordinateTransformationMode coordinateTransformationMode,
        @Default("round_prefer_floor") NearestMode nearestMode,
        @Default("false") boolean antialias,
        @Default("") List<Long> padsBegin,
        @Default("") List<Long> padsEnd,
        @Default("-0.75") double cubeCoeff) {
    /// How neighbouring elements are combined.
    public enum Mode {
        NEAREST,
        LINEAR,
        LINEAR_ONNX,
        CUBIC,
        BILINEAR_PILLOW,
        BICUBIC_PILLOW
    }

    /// What says how large the result is.
    public enum ShapeCalculationMode {
        SIZES,
        /// Factors; the products are rounded down.
        SCALES
    }

    /// How a position `x` in the result maps to one in the data.
    public enum CoordinateTransformationMode {
        /// `(x + 0.5) / scale - 0.5`
        HALF_PIXEL,
        /// The same, but 0 if the result has one element.
        PYTORCH_HALF_PIXEL,
        /// `x / scale`
        ASYMMETRIC,
        /// `(x + 0.5) / scale`
        TF_HALF_PIXEL_FOR_NN,
        /// The first and the last positions coincide.
        ALIGN_CORNERS
    }

    /// How a position between two elements picks one.
    public enum NearestMode {
        ROUND_PREFER_FLOOR,
        ROUND_PREFER_CEIL,
        FLOOR,
        CEIL,
        /// Up when shrinking, else towards zero.
        SIMPLE
    }
}
