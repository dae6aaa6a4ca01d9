package dev.ovdsl.spark.example;

import dev.ovdsl.spark.SparkModel;
import java.io.IOException;
import org.apache.spark.SparkConf;
import org.apache.spark.sql.SparkSession;

/// Adds a vector to each text of a Parquet file.
public final class EmbedParquet {
    private EmbedParquet() {}

    /// Arguments: the Parquet file or folder, a new folder for the result and, optionally, the column and the model.
    public static void main(String[] args) throws IOException {
        if (args.length < 2 || args.length > 4) {
            System.err.println("Arguments: TEXTS.parquet RESULT.parquet [COLUMN] [MODEL]");
            System.exit(2);
        }
        String column = args.length > 2 ? args[2] : "text";
        String model = args.length > 3 ? args[3] : "sentence-transformers/all-MiniLM-L6-v2";

        try (var spark = start();
                var embedder = SparkModel.embedder(spark, model)) {
            var texts = spark.read().parquet(args[0]);
            embedder.transform(texts, o -> o.input("text", column)).write().parquet(args[1]);
            spark.read().parquet(args[1]).show(5, 60);
        }
    }

    /// Uses the cluster that `spark-submit` names, or else this machine, unseen from the network.
    private static SparkSession start() {
        var conf = new SparkConf().setAppName("embed-parquet").setIfMissing("spark.master", "local[*]");
        if (conf.get("spark.master").startsWith("local")) {
            conf.setIfMissing("spark.driver.host", "127.0.0.1")
                    .setIfMissing("spark.driver.bindAddress", "127.0.0.1")
                    .setIfMissing("spark.ui.enabled", "false");
        }
        return SparkSession.builder().config(conf).getOrCreate();
    }
}
