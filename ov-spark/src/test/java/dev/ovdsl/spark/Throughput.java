package dev.ovdsl.spark;

import dev.ovdsl.models.text.Embedder;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.sql.Encoders;

/// Compares MiniLM on Spark, with an executor process for each core, against one JVM on the same cores. The argument is
/// the number of texts for each core.
public final class Throughput {
    private static final int CORES = Runtime.getRuntime().availableProcessors();
    private static final int ROUNDS = 3;

    private Throughput() {}

    public static void main(String[] args) throws IOException {
        List<String> texts = Sessions.texts(CORES * (args.length > 0 ? Integer.parseInt(args[0]) : 800));
        IO.println(texts.size() + " texts, " + CORES + " cores; median of " + ROUNDS + " rounds, after a warm-up");
        double best = Math.max(oneJvm(texts, 1), oneJvm(texts, CORES));
        System.out.printf("Spark reaches %.0f%% of the faster single JVM%n", 100 * onSpark(texts) / best);
    }

    private static double oneJvm(List<String> texts, int callers) {
        CompileOptions options = CompileOptions.DEFAULT.threads(CORES).streams(callers);
        int share = texts.size() / callers;
        try (var core = Core.create();
                var embedder = Embedder.open(core, Sessions.MINILM, "CPU", options)) {
            return measure(
                    "one JVM, " + callers + " calling",
                    texts.size(),
                    () -> IntStream.range(0, callers)
                            .parallel()
                            .forEach(caller -> embedder.embed(texts.subList(caller * share, (caller + 1) * share))));
        }
    }

    /// Each round is a whole job: planning, scheduling, and making Spark's rows of every vector.
    private static double onSpark(List<String> texts) throws IOException {
        try (var spark = Sessions.cluster(CORES, 1).getOrCreate();
                var embedder = SparkModel.embedder(spark, Sessions.MINILM)) {
            var parts = JavaSparkContext.fromSparkContext(spark.sparkContext()).parallelize(texts, CORES);
            var frame = spark.createDataset(parts.rdd(), Encoders.STRING()).toDF("text");
            return measure(
                    "Spark, " + CORES + " executors",
                    texts.size(),
                    () -> embedder.transform(frame)
                            .write()
                            .format("noop")
                            .mode("overwrite")
                            .save());
        }
    }

    private static double measure(String name, int texts, Runnable round) {
        round.run();
        double[] rates = new double[ROUNDS];
        for (int i = 0; i < ROUNDS; i++) {
            long start = System.nanoTime();
            round.run();
            rates[i] = texts * 1e9 / (System.nanoTime() - start);
        }
        Arrays.sort(rates);
        System.out.printf("%-22s %6.0f texts/s (%.0f to %.0f)%n", name, rates[ROUNDS / 2], rates[0], rates[ROUNDS - 1]);
        return rates[ROUNDS / 2];
    }
}
