package dev.ovdsl.ops.opset.pooling;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.pooling.PoolingOps.adaptiveAvgPool;
import static dev.ovdsl.ops.opset.pooling.PoolingOps.avgPool;
import static dev.ovdsl.ops.opset.pooling.PoolingOps.maxPool;
import static dev.ovdsl.ops.opset.pooling.PoolingOps.psRoiPooling;
import static dev.ovdsl.ops.opset.pooling.PoolingOps.roiAlign;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.Rounding;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class PoolingOpsTest {

    private final Output images = input(F32, "2,8,9,9");

    @Test
    void namesFlow() {
        Output x = input(F16, "batch,channels,9,9");
        assertThat(maxPool(x, List.of(3, 3)).indices().tensorType()).hasToString("i64[batch, channels, 7, 7]");
        assertThat(adaptiveAvgPool(x, new int[] {1, 1}).shape()).hasToString("[batch, channels, 1, 1]");
        assertThat(roiAlign(x, input(F16, "boxes,4"), input(I64, "?"), 7, 5).shape())
                .hasToString("[boxes, channels, 7, 5]");
    }

    @Test
    void theCountIsThatOfWalkingTheWindows() {
        var random = new Random(1);
        for (int round = 0; round < 500; round++) {
            int kernel = random.nextInt(1, 5);
            int stride = random.nextInt(1, 5);
            int pad = random.nextInt(kernel);
            int size = random.nextInt(kernel, 20);
            Rounding rounding = Rounding.values()[random.nextInt(3)];
            Output pooled = avgPool(
                    input(F32, "1,1," + size),
                    List.of(kernel),
                    o -> o.strides(stride).padsBegin(pad).padsEnd(pad).roundingType(rounding));
            int start = -pad;
            int count = 1;
            for (; start + kernel < size + pad; start += stride) {
                count++;
            }
            boolean dropped = switch (rounding) {
                case FLOOR -> start + kernel > size + pad;
                case CEIL -> false;
                case CEIL_TORCH -> start >= size;
            };
            assertThat(pooled.shape().dim(2).value()).isEqualTo(dropped ? count - 1 : count);
        }
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> maxPool(images, List.of(3)), "differ in number");
        refused(() -> maxPool(images, List.of(3, 3), o -> o.padsEnd(-1, 0)), "must all be at least 0");
        refused(() -> maxPool(images, List.of(3, 3), o -> o.axis(4)), "axis 4 is out of range");
        refused(() -> avgPool(images, List.of(2, 2), o -> o.padsBegin(2, 0)), "wholly in the padding");
        refused(() -> roiAlign(images, input(F32, "1,4"), new int[] {2}, 7, 7), "batch index 2 is out of range");
        refused(() -> psRoiPooling(images, input(F32, "1,5"), 3, o -> o.groupSize(2)), "the data has 8 channels");
    }
}
