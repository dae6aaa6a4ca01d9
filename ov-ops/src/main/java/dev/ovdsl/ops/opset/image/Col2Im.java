package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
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
import dev.ovdsl.ops.opset.AutoPad;
import dev.ovdsl.ops.opset.Rounding;
import dev.ovdsl.ops.opset.Spatial;
import dev.ovdsl.ops.opset.Window;
import java.util.List;
import java.util.Map;

/// Puts blocks of pixels back at the places of a sliding window, summing where they overlap: PyTorch's `fold`.
///
/// @param data `[batch, channels * kernel height * kernel width, blocks]`; the batch may be left out
/// @param outputSize the image's height and width
/// @param kernelSize a block's height and width
@Op(opset = 15)
public record Col2Im(
        @In(value = NUMERIC, rank = 2, maxRank = 3) Output data,
        @In(value = I32_OR_I64, rank = 1, variable = "I") Output outputSize,
        @In(value = I32_OR_I64, rank = 1, variable = "I") Output kernelSize,
        @Default("1,1") List<Long> strides,
        @Default("1,1") List<Long> dilations,
        @Default("0,0") List<Long> padsBegin,
        @Default("0,0") List<Long> padsEnd)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape image = Spatial.sizesIn(outputSize, "output_size", Shape.ofRank(2));
        Shape kernel = Spatial.sizesIn(kernelSize, "kernel_size", Shape.ofRank(2));
        Shape shape = data.shape();
        window().forbidCropping();
        Dim blocks = window().slide(image, kernel, Rounding.FLOOR).elements();
        require(shape.dim(-1).canBe(blocks), "the data has %s blocks, but the image takes %s", shape.dim(-1), blocks);
        Dim channels = orFail(
                shape.dim(-2).exactDiv(kernel.elements()),
                "a block of %s values is no whole number of %s kernels",
                shape.dim(-2),
                kernel);
        Shape batch = shape.hasRank() ? shape.slice(0, shape.rank() - 2) : shape;
        return data.tensorType().with(batch.concat(Shape.of(channels)).concat(image));
    }

    @Override
    public void adjustIr(Map<String, String> attributes) {
        window().adjustIr(attributes, Shape.ofRank(2), Shape.ofRank(2));
    }

    private Window window() {
        return new Window(strides, dilations, padsBegin, padsEnd, AutoPad.EXPLICIT);
    }
}
