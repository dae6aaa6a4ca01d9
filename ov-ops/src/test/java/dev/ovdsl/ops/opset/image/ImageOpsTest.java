package dev.ovdsl.ops.opset.image;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.image.ImageOps.col2Im;
import static dev.ovdsl.ops.opset.image.ImageOps.extractImagePatches;
import static dev.ovdsl.ops.opset.image.ImageOps.gridSample;
import static dev.ovdsl.ops.opset.image.ImageOps.i420ToBgr;
import static dev.ovdsl.ops.opset.image.ImageOps.interpolate;
import static dev.ovdsl.ops.opset.image.ImageOps.nv12ToRgb;
import static dev.ovdsl.ops.opset.image.ImageOps.rgbToNv12;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.image.Sampling.Mode;
import dev.ovdsl.ops.opset.image.Sampling.ShapeCalculationMode;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.List;
import org.junit.jupiter.api.Test;

class ImageOpsTest {

    private final Output image = input(F32, "batch,3,height,10");

    @Test
    void resizingKeepsNames() {
        Output scaled = interpolate(
                image,
                new double[] {2, 0.7},
                Mode.NEAREST,
                o -> o.axes(new int[] {2, 3}).shapeCalculationMode(ShapeCalculationMode.SCALES));
        assertThat(scaled.shape()).hasToString("[batch, 3, 2*height, 7]");
        assertThat(interpolate(scaled, ShapeOps.shapeOf(image), Mode.LINEAR).shape())
                .isEqualTo(image.shape());
    }

    @Test
    void colourPlanesComeBackToTheImage() {
        Output rgb = input(U8, "batch,480,640,3");
        List<Output> planes = rgbToNv12(rgb, o -> o.singlePlane(false));
        assertThat(planes.get(1).shape()).hasToString("[batch, 240, 320, 2]");
        assertThat(nv12ToRgb(planes.get(0), o -> o.uv(planes.get(1))).tensorType())
                .isEqualTo(rgb.tensorType());
        assertThat(nv12ToRgb(rgbToNv12(rgb).getFirst()).tensorType()).isEqualTo(rgb.tensorType());
    }

    @Test
    void patchesAndBlocks() {
        assertThat(extractImagePatches(input(F32, "batch,3,8,8"), List.of(4, 4), o -> o.strides(4, 4))
                        .shape())
                .hasToString("[batch, 48, 2, 2]");
        assertThat(col2Im(input(F32, "batch,12,9"), new int[] {4, 4}, new int[] {2, 2})
                        .shape())
                .hasToString("[batch, 3, 4, 4]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> interpolate(image, new int[] {8, 8}, Mode.CUBIC), "there are 2 sizes for 4 axes");
        refused(() -> interpolate(image, new double[] {1, 1, 2, 2}, Mode.CUBIC), "If these are scales");
        refused(() -> interpolate(image, new int[] {8}, Mode.CUBIC, o -> o.axes(new int[] {-1})), "is negative");
        refused(() -> nv12ToRgb(input(U8, "1,6,5,1")), "the width must be even");
        refused(() -> i420ToBgr(input(U8, "1,4,4,1"), o -> o.u(input(U8, "1,2,2,1"))), "u needs v too");
        refused(() -> gridSample(image, input(F32, "1,4,4,3")), "must hold x and y");
        refused(() -> col2Im(input(F32, "12,8"), new int[] {4, 4}, new int[] {2, 2}), "the image takes 9");
    }
}
