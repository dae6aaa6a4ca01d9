package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.shape.ShapeOps.batchToSpace;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.depthToSpace;
import static dev.ovdsl.ops.opset.shape.ShapeOps.pad;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reverseSequence;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.spaceToBatch;
import static dev.ovdsl.ops.opset.shape.ShapeOps.spaceToDepth;
import static dev.ovdsl.ops.opset.shape.ShapeOps.split;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.tile;
import static dev.ovdsl.ops.opset.shape.ShapeOps.transpose;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.variadicSplit;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShapeOpsTest {
    private final Output x = input(F32, "batch,tokens,384");
    private final Output matrix = reshape(shapeOf(input(F32, "a,b,c,d,e,f")), List.of(2, 3));

    @Test
    void minusOneCancelsNames() {
        assertThat(reshape(x, List.of(0, -1, 12, 32), o -> o.specialZero(true)).shape())
                .hasToString("[batch, tokens, 12, 32]");
        Output rows = reshape(x, List.of(-1, 384));
        assertThat(rows.shape()).hasToString("[batch*tokens, 384]");
        assertThat(reshape(rows, shapeOf(x)).shape()).isEqualTo(x.shape());
        Output batch = split(shapeOf(x), 0, 3).getFirst();
        assertThat(reshape(rows, concat(List.of(batch, List.of(-1, 384)), 0)).shape())
                .isEqualTo(x.shape());
    }

    @Test
    void aComputedSizeThatMayBeZeroMayCopyTheInputs() {
        Output data = input(F32, "12,?");
        assertThat(reshape(data, holding("n=0..4", "m=1.."), o -> o.specialZero(true))
                        .shape())
                .hasToString("[1..12, m=1..]");
        assertThat(reshape(data, holding("n=1..4", "m=1.."), o -> o.specialZero(true))
                        .shape())
                .hasToString("[n=1..4, m=1..]");
        assertThat(reshape(x, shapeOf(x), o -> o.specialZero(true)).shape()).isEqualTo(x.shape());
    }

    @Test
    void oneRunTimeSizeIsWhatTheOthersLeave() {
        Output target = concat(List.of(input(I64, "1"), List.of(4)), 0);
        assertThat(reshape(input(F32, "2,6"), target).shape()).hasToString("[3, 4]");
    }

    @Test
    void namesFlow() {
        assertThat(transpose(x, List.of(1, 0, 2)).shape()).hasToString("[tokens, batch, 384]");
        assertThat(squeeze(unsqueeze(x, 1), o -> o.axes(1)).shape()).isEqualTo(x.shape());
        assertThat(concat(List.of(x, x), 1).shape()).hasToString("[batch, 2*tokens, 384]");
        assertThat(split(tile(x, List.of(2, 1)), 1, 2).getLast().shape()).isEqualTo(x.shape());
        assertThat(broadcast(0.5, shapeOf(x)).shape()).isEqualTo(x.shape());
        assertThat(pad(x, List.of(0, 1, 0), List.of(0, -1, 16)).shape()).hasToString("[batch, tokens, 400]");
    }

    @Test
    void blocksGoThereAndBack() {
        Output image = input(F32, "n,8,h,w");
        Output large = depthToSpace(image, DepthOrder.DEPTH_FIRST, o -> o.blockSize(2));
        assertThat(large.shape()).hasToString("[n, 2, 2*h, 2*w]");
        assertThat(spaceToDepth(large, DepthOrder.DEPTH_FIRST, o -> o.blockSize(2))
                        .shape())
                .isEqualTo(image.shape());
        var blocks = List.of(1, 1, 2, 2);
        Output folded = spaceToBatch(large, blocks, new int[4], new int[4]);
        assertThat(batchToSpace(folded, blocks, new int[4], new int[4]).shape()).isEqualTo(large.shape());
    }

    @Test
    void valuesFlow() {
        assertThat(transpose(matrix, List.of(1, 0)).values()).hasToString("[a, d, b, e, c, f]");
        assertThat(concat(List.of(matrix, input(I64, "2,1")), -1).values()).hasToString("[a, b, c, ?, d, e, f, ?]");
        assertThat(variadicSplit(matrix, 1, List.of(1, -1)).getLast().values()).hasToString("[b, c, e, f]");
        Output column = split(matrix, -1, 3).get(1);
        assertThat(broadcast(column, List.of(2, 2)).values()).hasToString("[b, b, e, e]");
        assertThat(tile(column, List.of(2, 2, 1)).values()).hasToString("[b, e, b, e, b, e, b, e]");
        assertThat(pad(matrix, List.of(0, 1), List.of(-1, -1), o -> o.padValue(7))
                        .values())
                .hasToString("[7, a, b]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Output data = input(F32, "2,3");
        refused(() -> reshape(data, List.of(4, -1)), "6 elements, which do not fill [4, -1]");
        refused(() -> reshape(input(F32, "?,4"), List.of(3, 5, 7)), "do not fill [3, 5, 7]");
        refused(() -> reshape(data, List.of(0, 3)), "Pass specialZero = true");
        refused(() -> reshape(data, List.of(-1, -1)), "only one size can be -1");
        refused(() -> transpose(data, List.of(1, 1)), "axis 1 is given twice");
        refused(() -> concat(List.of(data, input(F32, "2,4")), 0), "may differ only along axis 0");
        refused(() -> broadcast(data, List.of(2, 4)), "does not stretch to [2, 4]");
        refused(() -> split(data, 1, 2), "does not divide into 2 equal parts");
        refused(() -> variadicSplit(data, 1, List.of(4, -1)), "do not add up to the size 3");
        refused(() -> tile(data, List.of(-1)), "repeats must be 0 or more");
        refused(() -> pad(data, List.of(-3, 0), new int[2]), "remove more than the 2 elements");
        refused(() -> pad(data, List.of(2, 0), new int[2], o -> o.padMode(Pad.Mode.REFLECT)), "too few to pad by 2");
        refused(() -> reverseSequence(data, List.of(1, 4)), "the length 4 is out of range");
    }
}
