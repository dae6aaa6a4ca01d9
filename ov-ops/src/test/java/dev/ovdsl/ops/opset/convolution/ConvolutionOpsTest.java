package dev.ovdsl.ops.opset.convolution;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.convolution.ConvolutionOps.binaryConvolution;
import static dev.ovdsl.ops.opset.convolution.ConvolutionOps.convolution;
import static dev.ovdsl.ops.opset.convolution.ConvolutionOps.convolutionBackpropData;
import static dev.ovdsl.ops.opset.convolution.ConvolutionOps.deformableConvolution;
import static dev.ovdsl.ops.opset.convolution.ConvolutionOps.groupConvolution;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.AutoPad;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ConvolutionOpsTest {

    private final Output image = input(F32, "batch,4,height,width");
    private final Output filters = input(F32, "8,4,3,3");

    @Test
    void namesSurviveWhereTheSizeDoes() {
        assertThat(convolution(image, filters, o -> o.padsBegin(1, 1).padsEnd(1, 1))
                        .shape())
                .hasToString("[batch, 8, height=1.., width=1..]");
        assertThat(groupConvolution(image, input(F32, "4,2,1,3,3"), o -> o.autoPad(AutoPad.SAME_UPPER))
                        .shape())
                .hasToString("[batch, 8, height, width]");
        assertThat(convolution(image, filters).shape()).hasToString("[batch, 8, 1.., 1..]");
    }

    @Test
    void aStrideUndoesItsTranspose() {
        Output kernel = input(F32, "4,4,2,2");
        Output enlarged = convolutionBackpropData(image, kernel, o -> o.strides(2, 2));
        assertThat(enlarged.shape()).hasToString("[batch, 4, 2*height=2.., 2*width=2..]");
        assertThat(convolution(enlarged, kernel, o -> o.strides(2, 2)).shape())
                .hasToString("[batch, 4, height=1.., width=1..]");
    }

    @Test
    void offsetsTellTheSizeOfADeformableResult() {
        assertThat(deformableConvolution(image, input(F32, "2,18,5,6"), filters).shape())
                .hasToString("[2, 8, 5, 6]");
    }

    @Test
    void defaultsAreWrittenOutInFull() {
        var attributes = new HashMap<>(Map.of("strides", "", "dilations", "2,2", "pads_begin", ""));
        convolution(image, filters).node().op().adjustIr(attributes);
        assertThat(attributes).isEqualTo(Map.of("strides", "1,1", "dilations", "2,2", "pads_begin", "0,0"));
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> convolution(input(F32, "1,9,9,4"), filters), "Are the channels last?");
        refused(() -> convolution(input(F32, "1,4,2,9"), filters), "the kernel spans 3 elements");
        refused(() -> convolution(image, filters, o -> o.strides(2)), "one number for each of the 2 spatial axes");
        refused(() -> convolution(image, filters, o -> o.dilations(1, 0)), "must all be at least 1");
        refused(() -> groupConvolution(image, filters), "one axis more than the data");
        refused(() -> binaryConvolution(image, filters), "must have the type u1");
        refused(() -> deformableConvolution(image, input(F32, "2,9,5,6"), filters), "offsets must have the shape");
        refused(
                () -> convolutionBackpropData(image, input(F32, "4,4,2,2"), o -> o.outputShape(new int[] {4})),
                "output_shape must hold 2");
    }
}
