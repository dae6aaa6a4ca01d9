package dev.ovdsl.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.google.common.io.MoreFiles;
import com.google.common.primitives.Floats;
import dev.ovdsl.models.Models;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.text.Embedder;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.spark.example.EmbedParquet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("models")
class EmbeddingTest {
    private static final List<String> TEXTS = new ArrayList<>(Sessions.texts(60));
    private static float[][] expected;

    @TempDir
    Path dir;

    @BeforeAll
    static void embedInThisJvm() {
        TEXTS.addAll(List.of("", "naïve 東京 🙂", "far too long ".repeat(300)));
        try (var core = Core.create();
                var embedder = Embedder.open(core, Sessions.MINILM)) {
            expected = embedder.embed(TEXTS);
        }
    }

    private static void assertVectors(List<Row> rows) {
        assertThat(rows).hasSameSizeAs(TEXTS);
        for (Row row : rows) {
            assertThat(Floats.toArray(row.<Float>getList(1)))
                    .containsExactly(expected[TEXTS.indexOf(row.getString(0))], within(1e-5f));
        }
    }

    private Path export(Map<String, ?> sizes) throws IOException {
        var checkpoint = Checkpoint.open(Sessions.MINILM);
        Path folder = Files.createDirectory(dir.resolve("export"));
        Ir.write(Models.load(checkpoint, sizes), folder.resolve(Checkpoint.EXPORTED));
        for (String name : Embedder.FILES) {
            Files.copy(checkpoint.require(name), folder.resolve(name));
        }
        return folder;
    }

    @Test
    void executorsInOtherProcessesGiveTheSameVectorsAndCompileOnce() throws IOException {
        Path folder = export(Map.of());
        Path logs = Files.createDirectory(dir.resolve("logs"));
        Path logging = Files.writeString(dir.resolve("log4j2.properties"), """
                rootLogger.level = off
                rootLogger.appenderRef.file.ref = file
                appender.file.type = File
                appender.file.name = file
                appender.file.fileName = ${env:EXECUTOR_LOGS}/executors.log
                logger.ours.name = dev.ovdsl
                logger.ours.level = info
                """);
        try (var spark = Sessions.cluster(2, 1)
                        .config("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
                        .config("spark.executorEnv.HF_HUB_OFFLINE", "1")
                        .config(
                                "spark.executorEnv.HF_HOME",
                                dir.resolve("empty").toString())
                        .config("spark.executorEnv.EXECUTOR_LOGS", logs.toString())
                        .config(
                                "spark.executor.extraJavaOptions",
                                "-XX:TieredStopAtLevel=1 -Dlog4j2.configurationFile=" + logging.toUri())
                        .getOrCreate();
                var embedder = SparkModel.embedder(spark, folder.toString())) {
            MoreFiles.deleteRecursively(folder);
            var context = JavaSparkContext.fromSparkContext(spark.sparkContext());
            var texts = spark.createDataset(context.parallelize(TEXTS, 8).rdd(), Encoders.STRING());
            assertVectors(embedder.transform(texts.toDF("text")).collectAsList());
            assertVectors(
                    embedder.transform(texts, o -> o.input("text", "value").batchSize(3))
                            .collectAsList());
        }
        // Sixteen tasks ran, and only the executors write this log.
        assertThat(Files.readAllLines(logs.resolve("executors.log")))
                .hasSizeBetween(1, 2)
                .allMatch(line -> line.contains("Compiling") && line.contains("INFERENCE_NUM_THREADS=1"));
    }

    @Test
    void anExportWithFixedSizesGivesTheSameVectors() throws IOException {
        try (var core = Core.create();
                var embedder = Embedder.open(
                        core, export(Map.of("batch", 2, "tokens", 96)).toString())) {
            float[][] vectors = embedder.embed(TEXTS.subList(0, 3));
            for (int text = 0; text < 3; text++) {
                assertThat(vectors[text]).containsExactly(expected[text], within(1e-5f));
            }
        }
    }

    @Test
    void theExampleEmbedsAParquetFile() throws IOException {
        String in = dir.resolve("texts.parquet").toString();
        String out = dir.resolve("vectors.parquet").toString();
        try (var spark = Sessions.onLoopback("local[2]").getOrCreate()) {
            var texts = spark.createDataset(TEXTS, Encoders.STRING()).toDF("body");
            texts.union(spark.sql("select cast(null as string)")).write().parquet(in);
        }
        EmbedParquet.main(new String[] {in, out, "body"});
        try (var spark = Sessions.onLoopback("local[2]").getOrCreate()) {
            var result = spark.read().parquet(out);
            assertVectors(result.where("body is not null").collectAsList());
            assertThat(result.where("body is null and embedding is null").count())
                    .isOne();
        }
    }
}
