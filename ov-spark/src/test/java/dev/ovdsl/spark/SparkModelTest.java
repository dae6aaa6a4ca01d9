package dev.ovdsl.spark;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.CompileOptions;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class SparkModelTest {
    private static SparkSession spark;

    @BeforeAll
    static void start() {
        spark = Sessions.onLoopback("local[2]").getOrCreate();
    }

    @AfterAll
    static void stop() {
        spark.stop();
    }

    private static Model model(ElementType type, Shape shape, UnaryOperator<Tensor> body) {
        var g = new Graph("test");
        return g.output("y", body.apply(g.input("x", type, shape))).build();
    }

    private static SparkModel doubling(ElementType type, Object... shape) {
        return SparkModel.of(spark, model(type, Shape.of(shape), x -> x.mul(2)));
    }

    private static Dataset<Row> column(String values) {
        return spark.sql("select * from values " + values + " as t(x)").coalesce(1);
    }

    private static List<String> json(Dataset<Row> frame) {
        return frame.collectAsList().stream().map(Row::json).toList();
    }

    @Test
    void runsScalarAndArrayColumnsAndKeepsTheOthersInOrder() {
        var g = new Graph("two");
        Tensor scaled = g.input("x", F32, Shape.of("batch", 2)).mul(g.input("scale", F32, Shape.of("batch", 1)));
        Model model = g.output("y", scaled)
                .output("large", scaled.get(":, 0").greater(100))
                .build();
        var frame = spark.range(0, 300, 1, 3).selectExpr("id", "array(id, 1) as features", "2 as SCALE");
        try (var sent = SparkModel.of(spark, model)) {
            var result = sent.transform(frame, o -> o.input("x", "features").batchSize(7));
            assertThat(result.columns()).containsExactly("id", "features", "SCALE", "y", "large");
            List<Row> rows = result.collectAsList();
            assertThat(rows).hasSize(300);
            for (int id = 0; id < 300; id++) {
                assertThat(rows.get(id).getList(3)).containsExactly(2f * id, 2f);
                assertThat(rows.get(id).getBoolean(4)).isEqualTo(id > 50);
            }
            assertThat(sent.transform(frame, o -> o.input("x", "features").output("large", "flag"))
                            .columns())
                    .containsExactly("id", "features", "SCALE", "flag");
        }
    }

    @Test
    void rowsMayDifferInShapeAndNullGivesNull() {
        try (var sent = doubling(I64, "batch", "n", 2)) {
            var frame = column("(array(array(1, 2))), (null), (array(array(3, 4), array(5, 6))), (array())");
            assertThat(json(sent.transform(frame).select("y")))
                    .containsExactly("{\"y\":[[2,4]]}", "{\"y\":null}", "{\"y\":[[6,8],[10,12]]}", "{\"y\":[]}");
        }
    }

    @Test
    void aFixedBatchIsFilledAndAFlatArrayIsShaped() {
        try (var sent = doubling(F32, 2, 2, 1)) {
            assertThat(json(sent.transform(column("(array(1, 2)), (array(3, 4)), (array(5, 6))"))
                            .select("y")))
                    .containsExactly("{\"y\":[[2.0],[4.0]]}", "{\"y\":[[6.0],[8.0]]}", "{\"y\":[[10.0],[12.0]]}");
        }
    }

    @Test
    void badRowsFailTheJobOrAreMarkedOrDropped() {
        var frame = column("(array(1, 2)), (array(1)), (array(1, null)), (array(5e9, 1)), (array(0.5, 1)), (null),"
                + " (array(3, 4))");
        try (var sent = doubling(I64, "batch", 2)) {
            assertThatThrownBy(() -> sent.transform(frame).collect())
                    .hasMessageContainingAll("Input \"x\" must be [2] in each row, but is [1]", "PERMISSIVE");

            List<Row> marked =
                    sent.transform(frame, o -> o.badRows(BadRows.PERMISSIVE)).collectAsList();
            assertThat(marked.stream().map(row -> row.isNullAt(1)))
                    .containsExactly(false, true, true, true, true, true, false);
            assertThat(marked.get(2).getString(2)).contains("null element");
            assertThat(marked.get(3).getString(2)).contains("5000000000");
            assertThat(marked.get(4).getString(2)).contains("\"x\"", "0.5");
            assertThat(marked.get(5).getString(2)).isNull();

            assertThat(json(sent.transform(frame, o -> o.badRows(BadRows.DROPMALFORMED))
                            .select("y")))
                    .containsExactly("{\"y\":[2,4]}", "{\"y\":null}", "{\"y\":[6,8]}");
        }
    }

    @Test
    void stringsPassThroughPorts() {
        var g = new Graph("strings");
        Model model = g.output("x", g.input("x", ElementType.STRING, Shape.of("batch", 2)))
                .build();
        try (var sent = SparkModel.of(spark, model)) {
            var frame = column("(array('a', '')), (array('é', 'b c'))");
            assertThat(json(sent.transform(frame, o -> o.output("x", "y")).select("y")))
                    .containsExactly("{\"y\":[\"a\",\"\"]}", "{\"y\":[\"é\",\"b c\"]}");
        }
    }

    @Test
    void aRaggedRowIsBad() {
        try (var sent = doubling(F32, "batch", "n", "m")) {
            var frame = column("(array(array(1, 2), array(3)))");
            assertThatThrownBy(() -> sent.transform(frame).collect()).hasMessageContaining("arrays of 2 and 1");
        }
    }

    @Test
    void wrongColumnsAreRefusedBeforeAnyJob() {
        try (var sent = doubling(F32, "batch", 2)) {
            var good = column("(array(1, 2))");
            assertThatThrownBy(() -> sent.transform(good.toDF("z")))
                    .isInstanceOf(OvException.class)
                    .hasMessageContainingAll("needs one column \"x\"", "[z]");
            assertThatThrownBy(() -> sent.transform(column("('text')")))
                    .hasMessageContainingAll("array<float>", "is string");
            assertThatThrownBy(() -> sent.transform(column("(1)"))).hasMessageContaining("is int");
            assertThatThrownBy(() -> sent.transform(sent.transform(good))).hasMessageContaining("already is a column");
            assertThatThrownBy(() -> sent.transform(good, o -> o.input("q", "x")))
                    .hasMessageContaining("no input \"q\"");
        }
    }

    @Test
    void aModelWithNoBatchAxisIsRefused() {
        assertThatThrownBy(() -> doubling(F32)).hasMessageContaining("batch as its first axis");
        assertThatThrownBy(() -> SparkModel.of(spark, model(F32, Shape.of("batch", 2), x -> x.sum(0))))
                .hasMessageContaining("first axis of every port must be the batch");
    }

    @Test
    void aMissingDeviceIsNoBadRow() {
        try (var sent = SparkModel.of(spark, model(F32, Shape.of("batch"), Tensor::relu), "ABACUS", o -> o)) {
            assertThatThrownBy(() -> sent.transform(column("(1)"), o -> o.badRows(BadRows.DROPMALFORMED))
                            .collect())
                    .hasMessageContaining("ABACUS");
        }
    }

    @Test
    void aClosedModelIsRefused() {
        var sent = doubling(F32, "batch");
        sent.close();
        sent.close();
        assertThatThrownBy(() -> sent.transform(column("(1)"))).isInstanceOf(IllegalStateException.class);
    }

    @Test
    void sparkReleasesTheEngineWithItsBroadcast() throws InterruptedException {
        var released = new CountDownLatch(1);
        var broadcast = JavaSparkContext.fromSparkContext(spark.sparkContext()).broadcast(new Slot());
        Slot slot = broadcast.value();
        slot.enter();
        slot.engine(() -> new Engine() {
            @Override
            public List<Object[]> run(List<Object[]> rows) {
                return rows;
            }

            @Override
            public void close() {
                released.countDown();
            }
        });
        slot.close();
        assertThat(released.getCount()).as("a task still uses it").isOne();
        slot.enter();
        slot.leave();
        slot.leave();
        assertThat(released.getCount()).as("kept for later tasks").isOne();
        broadcast.destroy();
        assertThat(released.await(1, TimeUnit.MINUTES)).isTrue();
    }

    @Test
    void threadsFollowTheTasksCoresUnlessTheUserSetsThem() {
        assertThat(new Target("CPU", CompileOptions.DEFAULT)
                        .sharing(7, 2)
                        .options()
                        .properties())
                .containsEntry("NUM_STREAMS", "3")
                .containsEntry("INFERENCE_NUM_THREADS", "6");
        assertThat(Target.of("CPU", o -> o.threads(1)).sharing(8, 2).options().properties())
                .containsEntry("INFERENCE_NUM_THREADS", "1");
    }
}
