package dev.ovdsl.ops.opset.detection;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.opset.Operands.holding;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.detection.DetectionOps.detectionOutput;
import static dev.ovdsl.ops.opset.detection.DetectionOps.multiclassNms;
import static dev.ovdsl.ops.opset.detection.DetectionOps.nonMaxSuppression;
import static dev.ovdsl.ops.opset.detection.DetectionOps.priorBox;
import static dev.ovdsl.ops.opset.detection.DetectionOps.regionYolo;
import static dev.ovdsl.ops.opset.detection.DetectionOps.reorgYolo;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.ir.Ir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DetectionOpsTest {

    private static final String WITHOUT_LIMIT = """
        <net name="nms" version="11"><layers>
          <layer id="0" name="boxes" type="Parameter" version="opset1">
            <data element_type="f32" shape="1,9,4"/><output><port id="0" precision="FP32"/></output></layer>
          <layer id="1" name="scores" type="Parameter" version="opset1">
            <data element_type="f32" shape="1,2,9"/><output><port id="0" precision="FP32"/></output></layer>
          <layer id="2" name="nms" type="NonMaxSuppression" version="opset%d">
            <input><port id="0"/><port id="1"/></input><output><port id="2" precision="I64"/></output></layer>
          <layer id="3" name="kept" type="Result" version="opset1"><input><port id="0"/></input></layer>
        </layers><edges>
          <edge from-layer="0" from-port="0" to-layer="2" to-port="0"/>
          <edge from-layer="1" from-port="0" to-layer="2" to-port="1"/>
          <edge from-layer="2" from-port="2" to-layer="3" to-port="0"/>
        </edges></net>
        """;

    private final Output boxes = input(F32, "1,100,4");
    private final Output scores = input(F32, "1,3,100");

    @Test
    void suppressionHasNoLimitUnlessOneIsGiven() {
        Output kept = nonMaxSuppression(boxes, scores, o -> o.iouThreshold(0.45).name("nms"))
                .indices();
        assertThat(kept.node().name()).isEqualTo("nms");
        assertThat(kept.tensorType()).hasToString("i64[..300, 3]");
        assertThat(kept.node().inputs().get(2).longs()).containsExactly(Integer.MAX_VALUE);
        assertThat(kept.node().inputs().get(3).constant().toFloatArray()).containsExactly(0.45f);
        assertThat(nonMaxSuppression(boxes, scores).indices().shape()).hasToString("[..300, 3]");
        assertThat(nonMaxSuppression(boxes, scores, o -> o.maxOutputBoxesPerClass(5))
                        .scores()
                        .shape())
                .hasToString("[..15, 3]");
    }

    @Test
    void aFileThatLeavesTheLimitOutStillKeepsNothing(@TempDir Path dir) throws IOException {
        for (int opset : new int[] {1, 3, 4, 5, 9}) {
            Path copy = dir.resolve("copy.xml");
            Ir.write(Ir.read(Files.writeString(dir.resolve("nms.xml"), WITHOUT_LIMIT.formatted(opset))), copy);
            assertThat(Ir.read(copy).nodes())
                    .filteredOn(node -> node.op() instanceof GreedySuppression)
                    .singleElement()
                    .satisfies(nms -> assertThat(nms.output().shape()).hasToString("[0, 3]"));
        }
    }

    @Test
    void namedSizesFlowThrough() {
        assertThat(multiclassNms(input(F32, "batch,9,4"), input(F32, "?,3,9"))
                        .counts()
                        .shape())
                .hasToString("[batch]");
        assertThat(reorgYolo(input(F32, "batch,64,26,26"), List.of(2)).shape()).hasToString("[batch, 256, 13, 13]");
        assertThat(regionYolo(input(F32, "batch,125,13,13"), 20, 5, true).shape())
                .hasToString("[batch, 21125]");
        Output priors = priorBox(
                holding("rows", "4"),
                new int[] {64, 64},
                o -> o.minSize(8.0).aspectRatio(2.0, 0.5).flip(true));
        assertThat(priors.shape().dim(1)).isEqualTo(Dim.named("rows").times(48));
        Output found = detectionOutput(
                input(F32, "batch,20"),
                input(F32, "?,15"),
                input(F32, "1,2,20"),
                List.of(7),
                0.5,
                o -> o.normalized(true));
        assertThat(found.shape().dim(2)).isEqualTo(Dim.named("batch").times(7));
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(
                () -> nonMaxSuppression(boxes, input(F32, "1,100,3")),
                "scores must be [batch, classes, boxes] with boxes = 100");
        refused(() -> nonMaxSuppression(input(F64, "1,100,4"), scores), "convert(boxes, F32)");
        refused(() -> nonMaxSuppression(boxes, scores, o -> o.maxOutputBoxesPerClass(-1)), "must be 0 or more");
        refused(() -> multiclassNms(boxes, scores, o -> o.keepTopK(-2)), "keep_top_k must be a count or -1");
        refused(
                () -> detectionOutput(input(F32, "1,24"), input(F32, "1,18"), input(F32, "1,2,24"), List.of(7), 0.5),
                "normalized = true");
        refused(() -> regionYolo(input(F32, "1,125,13,13"), 80, 5, true), "= 425");
        refused(() -> reorgYolo(input(F32, "1,8,4,7"), List.of(2, 2)), "does not divide the width 7");
    }
}
