package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Reads an image at the points of a grid, interpolating between its pixels.
///
/// @param data `[batch, channels, height, width]`
/// @param grid `[batch, result height, result width, 2]`: x and y, each from -1 to 1 across the image
/// @param alignCorners whether -1 and 1 are the centres of the corner pixels, not their outer edges
/// @param paddingMode what a point outside the image reads
@Op(opset = 9)
public record GridSample(
        @In(value = NUMERIC, rank = 4) Output data,
        @In(value = FLOAT, rank = 4, variable = "") Output grid,
        @Default("false") boolean alignCorners,
        @Default("bilinear") Mode mode,
        @Default("zeros") PaddingMode paddingMode)
        implements SingleOutputOp {
    /// How neighbouring pixels are combined.
    public enum Mode {
        BILINEAR,
        BICUBIC,
        NEAREST
    }

    /// What lies outside the image.
    public enum PaddingMode {
        ZEROS,
        BORDER,
        REFLECTION
    }

    @Override
    public TensorType infer() {
        Shape image = data.shape();
        Shape points = grid.shape();
        require(points.dim(3).canBe(2), "the last axis of grid must hold x and y, not %s numbers", points.dim(3));
        Dim batch = orFail(
                image.dim(0).merge(points.dim(0)), "batch sizes differ (%s and %s)", image.dim(0), points.dim(0));
        return data.tensorType().with(Shape.of(batch, image.dim(1), points.dim(1), points.dim(2)));
    }
}
