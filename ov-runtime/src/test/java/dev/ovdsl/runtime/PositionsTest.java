package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.scatterElementsUpdate;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.scatterUpdate;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.topK;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.sparse.SparseOps.embeddingBagOffsets;
import static dev.ovdsl.ops.opset.sparse.SparseOps.segmentMax;
import static dev.ovdsl.runtime.BareGraph.array;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.primitives.Ints;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.sparse.SegmentMax;
import dev.ovdsl.ops.pass.Passes;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Run-time positions with which the CPU would read or write outside a tensor fail the call. */
class PositionsTest {
    private static final int FAR = 100_000_000;
    private static final int[] BEFORE = {Integer.MIN_VALUE, -FAR, -4};
    private static final int[] PAST = {3, FAR, Integer.MAX_VALUE};

    private final BareGraph g = new BareGraph();
    private final Output rows = g.input(new float[][] {{1, 2}, {3, 4}, {5, 6}}, "?", "?");

    @ParameterizedTest
    @EnumSource(names = {"I32", "I64"})
    void gatherNd(ElementType type) {
        Output tuples = g.input(NdArray.of(new int[] {-3, 1, 2, -2}, 2, 2).cast(type), "?", 2);
        Output picked = IndexingOps.gatherNd(rows, tuples, options -> options.name("pick"));
        assertThat(g.value(picked)).isEqualTo(array(new float[] {2, 5}));
        assertThat(g.values(List.of(picked), Map.of("x1", NdArray.allocate(type, 0, 2))))
                .containsExactly(NdArray.allocate(F32, 0));
        for (int row : Ints.concat(BEFORE, PAST)) {
            fails(picked, "x1", NdArray.of(new int[] {row, 0}, 1, 2).cast(type), "GatherND pick");
        }
        fails(picked, "x1", NdArray.of(new int[] {0, 2}, 1, 2).cast(type), "GatherND pick");
    }

    @ParameterizedTest
    @EnumSource(names = {"I8", "I16", "I32", "I64"})
    void aShortVectorOfIntegersHasZerosOutOfRange(ElementType type) {
        Output table = g.input(NdArray.of(new int[] {1, 2, 3}).cast(type), "?");
        Output places = g.input(Ints.concat(BEFORE, new int[] {-3, 2}, PAST));
        assertThat(g.value(gather(table, places, 0)).toLongArray()).containsExactly(0, 0, 0, 1, 3, 0, 0, 0);
        assertThat(g.value(gather(table, FAR, 0))).isEqualTo(NdArray.scalar(type, 0));
    }

    @Test
    void gatherOfStrings() {
        Output picked = gather(g.input(new String[] {"a", "b"}), g.input(new int[] {-1, 0}), 0);
        assertThat(g.value(picked)).isEqualTo(array(new String[] {"b", "a"}));
        fails(picked, "x2", new int[] {0, FAR}, "out of range in Gather");
    }

    @Test
    void gatherNdAtAConstantPositionOfAnOpenAxis() {
        Output picked = IndexingOps.gatherNd(rows, new int[][] {{1}, {0}, {1}}, options -> options.batchDims(1));
        assertThat(g.value(picked)).isEqualTo(array(new float[] {2, 3, 6}));
        assertThat(g.value(IndexingOps.gatherNd(picked, g.input(new int[][] {{2}}))))
                .isEqualTo(array(new float[] {6}));
        fails(picked, "x0", new float[3][1], "GatherND");
        fails(picked, "x0", NdArray.allocate(F32, 3, 0), "GatherND");
    }

    @Test
    void aPositionThatF32WouldRoundStaysExact() {
        int last = (1 << 24) + 1;
        byte[] bytes = new byte[last + 1];
        bytes[last] = 7;
        Output picked = IndexingOps.gatherNd(g.input(NdArray.of(bytes)), g.input(new int[][] {{last}}));
        assertThat(g.value(picked).getLong(0)).isEqualTo(7);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void scatterElements(boolean runTimeAxis) {
        Output places = g.input(new int[][] {{-3, 2}}, "?", "?");
        Output updates = broadcast(9f, shapeOf(places));
        Output written = scatterElementsUpdate(rows, places, updates, runTimeAxis ? g.input(-2) : 0);
        assertThat(g.value(written)).isEqualTo(array(new float[][] {{9, 2}, {3, 4}, {5, 9}}));
        assertThat(g.values(List.of(written), Map.of("x1", new int[5][1]))).containsExactly(array(new float[][] {
            {9, 2}, {3, 4}, {5, 6}
        }));
        for (int row : Ints.concat(BEFORE, PAST)) {
            fails(written, "x1", new int[][] {{row, 0}}, "ScatterElementsUpdate");
        }
        fails(written, "x1", new int[1][1_000_000], "ScatterElementsUpdate");
    }

    @Test
    void scatterIntoAShortVectorOfIntegers() {
        Output written = scatterUpdate(g.input(new long[] {1, 2, 3}), g.input(new int[] {2}), new long[] {8}, 0);
        assertThat(g.value(written).toLongArray()).containsExactly(1, 2, 8);
        for (int place : Ints.concat(BEFORE, PAST, new int[] {-1})) {
            fails(written, "x2", new int[] {place}, "ScatterUpdate");
        }
    }

    @Test
    void bagOffsets() {
        Output sums = embeddingBagOffsets(rows, new int[] {0, 2, 1}, g.input(new int[] {0, 1}));
        assertThat(g.value(sums)).isEqualTo(array(new float[][] {{1, 2}, {8, 10}}));
        fails(sums, "x1", new int[] {0, FAR}, "out of range in EmbeddingBagOffsets");
    }

    @Test
    void segmentIds() {
        Output most = segmentMax(
                rows, g.input(new int[] {0, 0, 1}), SegmentMax.FillMode.ZERO, options -> options.numSegments(2));
        assertThat(g.value(most)).isEqualTo(array(new float[][] {{3, 4}, {5, 6}}));
        fails(most, "x1", new int[] {-FAR, 0, 0}, "SegmentMax");
    }

    @Test
    void topKOfNone() {
        List<Output> top = topK(rows, g.input(1)).values().node().outputs();
        assertThat(g.values(top, Map.of())).containsExactly(array(new float[][] {{2}, {4}, {6}}), array(new int[][] {
            {1}, {1}, {1}
        }));
        assertThat(g.values(top, Map.of("x1", 0)))
                .containsExactly(NdArray.allocate(F32, 3, 0), NdArray.allocate(I32, 3, 0));
        fails(top.getFirst(), "x1", -1, "TopK");
        fails(top.getFirst(), "x1", 3, "TopK");
        assertThat(g.value(topK(rows, 0).indices())).isEqualTo(NdArray.allocate(I32, 3, 0));
    }

    @Test
    void positionsKnownToFitNeedNoCheck() {
        Output fixed = g.input(new int[] {1, 2, 3});
        Model model = g.model(List.of(
                IndexingOps.gatherNd(fixed, new int[][] {{-1}}),
                scatterUpdate(fixed, new int[] {2}, new int[] {8}, 0),
                scatterElementsUpdate(fixed, broadcast(0, List.of(3)), fixed, 0),
                topK(rows, 1).values()));
        assertThat(Passes.forCpu(model)).isSameAs(model);
    }

    private void fails(Output result, String input, Object value, String node) {
        assertThatThrownBy(() -> g.values(List.of(result), Map.of(input, value)))
                .isInstanceOf(DeviceException.class)
                .hasMessageContaining(node);
    }
}
