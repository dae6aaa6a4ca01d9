package dev.ovdsl.spark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.apache.spark.sql.SparkSession;

/// What the tests and the benchmark share.
final class Sessions {
    static final String MINILM = "sentence-transformers/all-MiniLM-L6-v2";

    private Sessions() {}

    static SparkSession.Builder onLoopback(String master) {
        return SparkSession.builder()
                .master(master)
                .config("spark.driver.host", "127.0.0.1")
                .config("spark.driver.bindAddress", "127.0.0.1")
                .config("spark.ui.enabled", false)
                .config("spark.sql.shuffle.partitions", 2);
    }

    /// Executors in processes of their own, each with `cores` cores. `SPARK_HOME` names an empty scratch folder.
    static SparkSession.Builder cluster(int executors, int cores) throws IOException {
        Files.createDirectories(Path.of(System.getenv("SPARK_HOME"), "jars"));
        return onLoopback("local-cluster[%d,%d,1024]".formatted(executors, cores))
                .config("spark.executor.cores", cores)
                .config("spark.executor.extraClassPath", System.getProperty("java.class.path"))
                .config("spark.scheduler.minRegisteredResourcesRatio", 1)
                .config("spark.cores.max", executors * cores);
    }

    /// Texts of 3 to 60 words.
    static List<String> texts(int count) {
        String[] words = "the river a small boat carries grain to market while children count seven herons".split(" ");
        var random = new Random(1);
        var texts = new ArrayList<String>();
        while (texts.size() < count) {
            texts.add(random.ints(random.nextInt(3, 61), 0, words.length)
                    .mapToObj(word -> words[word])
                    .collect(Collectors.joining(" ")));
        }
        return texts;
    }
}
