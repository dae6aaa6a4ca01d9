package dev.ovdsl.ops.opset.sparse;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.sparse.SparseOps.embeddingBagOffsets;
import static dev.ovdsl.ops.opset.sparse.SparseOps.embeddingBagPacked;
import static dev.ovdsl.ops.opset.sparse.SparseOps.embeddingSegmentsSum;
import static dev.ovdsl.ops.opset.sparse.SparseOps.segmentMax;
import static dev.ovdsl.ops.opset.sparse.SparseOps.sparseFillEmptyRows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class SparseOpsTest {

    private final Output table = input(F32, "5,width");

    @Test
    void namedSizesFlowThrough() {
        assertThat(embeddingBagOffsets(table, input(I64, "?"), input(I64, "bags"))
                        .shape())
                .hasToString("[bags, width]");
        assertThat(embeddingBagPacked(table, input(I32, "bags,3")).shape()).hasToString("[bags, width]");
        assertThat(embeddingSegmentsSum(table, input(I64, "?"), input(I64, "?"), holding("users"))
                        .shape())
                .hasToString("[users, width]");
        assertThat(segmentMax(table, new int[] {0, 0, 1, 3, 3}, SegmentMax.FillMode.ZERO)
                        .shape())
                .hasToString("[4, width]");
    }

    @Test
    void weightsNeedNoDefaultRow() {
        Output bags =
                embeddingBagOffsets(table, input(I32, "4"), new int[] {0, 2}, o -> o.perSampleWeights(input(F32, "4")));
        Output defaultIndex = bags.node().inputs().get(3);
        assertThat(defaultIndex.type()).isEqualTo(I32);
        assertThat(defaultIndex.longs()).containsExactly(-1);
    }

    @Test
    void filledEntriesAreCountedOrBounded() {
        long[] dense = {5, 6};
        Output values = input(F32, "3");
        assertThat(sparseFillEmptyRows(values, dense, new int[][] {{0, 1}, {0, 3}, {2, 0}}, 7)
                        .values()
                        .shape())
                .hasToString("[6]");
        assertThat(sparseFillEmptyRows(values, dense, input(I64, "3,2"), 7)
                        .indices()
                        .shape())
                .hasToString("[5..8, 2]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> embeddingBagPacked(table, new int[][] {{0, 5}}), "indices holds 5, but must be at most 4");
        refused(() -> embeddingBagOffsets(table, input(I64, "4"), new int[] {2, 1}), "1 follows 2");
        refused(() -> embeddingBagOffsets(table, input(I64, "4"), new int[] {0, 5}), "offsets holds 5");
        refused(
                () -> embeddingBagPacked(
                        table,
                        input(I64, "2,2"),
                        o -> o.perSampleWeights(input(F32, "2,2")).reduction(BagReduction.MEAN)),
                "cannot be used with the mean");
        refused(() -> embeddingSegmentsSum(table, new int[] {0, 1}, new int[] {0, 3}, 3), "segment_ids holds 3");
        refused(() -> segmentMax(table, new int[] {0, 1}, SegmentMax.FillMode.ZERO), "rows of data = 5");
        refused(() -> sparseFillEmptyRows(input(F32, "1"), new int[] {2, 2}, new int[][] {{0, 2}}, 0), "outside");
    }
}
