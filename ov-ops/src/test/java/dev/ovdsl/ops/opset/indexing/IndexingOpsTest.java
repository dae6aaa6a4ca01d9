package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gather;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gatherElements;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.gatherNd;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.nonZero;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.scatterElementsUpdate;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.scatterNdUpdate;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.scatterUpdate;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.slice;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.sliceScatter;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.stridedSlice;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.unique;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IndexingOpsTest {
    private final Output x = input(F32, "batch,tokens,384");
    private final Output sizes = shapeOf(x);

    @Test
    void aFullSliceKeepsTheName() {
        assertThat(cut(x, 0, Long.MAX_VALUE, 1).shape()).isEqualTo(x.shape());
        assertThat(cut(x, 0, Integer.MAX_VALUE, 1).shape()).isEqualTo(x.shape());
        assertThat(cut(x, -1, Long.MIN_VALUE, -1).shape()).isEqualTo(x.shape());
        assertThat(cut(x, 1, Long.MAX_VALUE, 1).shape()).hasToString("[?, tokens, 384]");
    }

    @Test
    void aNamedStopWithinTheSizeIsTheLength() {
        Output table = input(F32, "512,8");
        assertThat(upTo(table, "tokens=1..512").shape()).hasToString("[tokens=1..512, 8]");
        assertThat(upTo(table, "tokens=1..600").shape()).hasToString("[1..512, 8]");
        assertThat(upTo(x, "batch").shape()).isEqualTo(x.shape());
    }

    @Test
    void theBoundsOfASliceAreThoseOfItsInstances() {
        var random = new Random(4);
        for (int round = 0; round < 2000; round++) {
            Dim size = interval(random, 0);
            Dim start = interval(random, -8);
            Dim stop = interval(random, -8);
            long step = random.nextLong(1, 4) * (random.nextBoolean() ? 1 : -1);
            Dim seen = null;
            for (long n = size.min(); n <= size.max(); n++) {
                for (long from = start.min(); from <= start.max(); from++) {
                    for (long to = stop.min(); to <= stop.max(); to++) {
                        Dim length = Dim.of(count(n, from, to, step));
                        seen = seen == null ? length : seen.union(length);
                    }
                }
            }
            assertThat(new Cut(start, stop, Dim.of(step)).length(size))
                    .as("%s:%s:%d of %s", start, stop, step, size)
                    .isEqualTo(seen);
        }
    }

    @Test
    void valuesFlow() {
        assertThat(gather(sizes, List.of(-1, 0), 0).values()).hasToString("[384, batch]");
        assertThat(gather(sizes, 1, 0).values()).hasToString("[tokens]");
        assertThat(cut(sizes, -1, Long.MIN_VALUE, -2).values()).hasToString("[384, batch]");
        assertThat(strided(sizes, -2, Map.of("shrink_axis_mask", "1")).values()).hasToString("[tokens]");
        assertThat(strided(sizes, 1, Map.of("end_mask", "1")).values()).hasToString("[tokens, 384]");
        assertThat(scatterUpdate(sizes, List.of(1), List.of(1), 0).values()).hasToString("[batch, 1, 384]");
        assertThat(scatterNdUpdate(sizes, new int[][] {{-1}}, input(I64, "1")).values())
                .hasToString("[batch, tokens, ?]");
    }

    @Test
    void runTimeIndicesGiveAStaticBlock() {
        assertThat(gather(input(F32, "1,2,3"), input(I64, "2"), 2).shape()).hasToString("[1, 2, 2]");
        assertThat(gatherNd(x, input(I64, "real,2")).shape()).hasToString("[real, 384]");
    }

    @Test
    void searchesAreBoundedByTheirInput() {
        Output mask = input(I64, "2,1..8");
        assertThat(nonZero(mask).shape()).hasToString("[2, ..16]");
        assertThat(unique(mask).counts().shape()).hasToString("[1..16]");
        assertThat(unique(List.of(3, 1, 3)).values().shape()).hasToString("[2]");
    }

    @Test
    void masksAreWrittenWithOneLength() {
        var attributes = new HashMap<String, String>();
        strided(x, 0, Map.of("end_mask", "1", "shrink_axis_mask", "0,0"))
                .node()
                .op()
                .adjustIr(attributes);
        assertThat(attributes).isEqualTo(Map.of("begin_mask", "0,0", "end_mask", "1,0", "shrink_axis_mask", "0,0"));
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        Output data = input(F32, "12");
        Output one = input(F32, "1");
        String beyond = "the index 12 is out of range for axis 0, of size 12";
        refused(() -> gather(data, 12, 0), beyond);
        refused(() -> gather(data, -13, 0), "the index -13 is out of range");
        refused(() -> gatherNd(data, List.of(12)), beyond);
        refused(() -> gatherElements(data, List.of(12)), beyond);
        refused(() -> scatterUpdate(data, List.of(12), one, 0), beyond);
        refused(() -> scatterElementsUpdate(data, List.of(12), one, 0), beyond);
        refused(() -> scatterNdUpdate(data, new int[][] {{12}}, one), beyond);
        refused(() -> strided(data, 12, Map.of("shrink_axis_mask", "1")), beyond);
        refused(() -> scatterUpdate(data, List.of(-1), one, 0), "counts only from 0");
        refused(() -> cut(data, 0, 4, 0), "a step cannot be 0");
        refused(() -> stridedSlice(data, List.of(0, 0), List.of(1, 1)), "2 slices for 1 axes");
        refused(() -> sliceScatter(data, one, List.of(0), List.of(4), List.of(2)), "must have the shape [2], not [1]");
    }

    private static Output cut(Output data, long start, long stop, long step) {
        return slice(data, List.of(start), List.of(stop), List.of(step));
    }

    private static Output upTo(Output data, String stop) {
        return slice(data, List.of(0), unsqueeze(holding(stop), 0), List.of(1));
    }

    private static Output strided(Output data, long begin, Map<String, ?> masks) {
        return Opset.call("StridedSlice", List.of(data, List.of(begin), List.of(0)), masks)
                .getFirst();
    }

    private static Dim interval(Random random, int least) {
        int min = random.nextInt(least, 8);
        return Dim.between(min, random.nextBoolean() ? min : min + random.nextInt(7));
    }

    /** Walks the axis one element at a time. */
    private static long count(long size, long start, long stop, long step) {
        long to = stop < 0 ? stop + size : stop;
        long place = Math.min(Math.max(start < 0 ? start + size : start, 0), step > 0 ? size : size - 1);
        long count = 0;
        for (; place >= 0 && place < size && (step > 0 ? place < to : place > to); place += step) {
            count++;
        }
        return count;
    }
}
