package dev.ovdsl.spark;

import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.text.Embedder;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.runtime.CompileOptions;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import org.apache.spark.SparkContext;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/// A model that has been sent to a Spark cluster. Each executor fetches and compiles it once, for all its tasks.
///
///     try (var embedder = SparkModel.embedder(spark, "sentence-transformers/all-MiniLM-L6-v2")) {
///         embedder.transform(texts).write().parquet("vectors");
///     }
public final class SparkModel implements AutoCloseable {
    private final SparkContext context;
    private final Deployment deployment;
    private final AtomicBoolean closed = new AtomicBoolean();

    private SparkModel(SparkSession spark, Kind kind, Model model, List<Shipment.Source> files, Target target) {
        context = Problem.orFail(spark, "The SparkSession is null").sparkContext();
        deployment = Deployment.send(context, kind, model, files, target);
    }

    /// Sends a model, to run on the CPU. The first axis of each port must be the batch.
    public static SparkModel of(SparkSession spark, Model model) {
        return of(spark, model, "CPU", UnaryOperator.identity());
    }

    /// Sends a model, to run on the executors' `device` with the options that `options` makes of the default ones.
    public static SparkModel of(SparkSession spark, Model model, String device, UnaryOperator<CompileOptions> options) {
        var kind = TensorKind.of(Problem.orFail(model, "The model is null"));
        return new SparkModel(spark, kind, model, List.of(), Target.of(device, options));
    }

    /// Sends a sentence-transformers model, from a Hugging Face name or a folder with a checkpoint or an export. It has
    /// the input `text` and the output `embedding`, and runs on the CPU.
    public static SparkModel embedder(SparkSession spark, String nameOrFolder) {
        return embedder(spark, nameOrFolder, "CPU", UnaryOperator.identity());
    }

    /// Like [#embedder(SparkSession, String)], on any device and with options.
    public static SparkModel embedder(
            SparkSession spark, String nameOrFolder, String device, UnaryOperator<CompileOptions> options) {
        var checkpoint = Checkpoint.open(Problem.orFail(nameOrFolder, "The model's name is null"));
        Model model = Embedder.load(checkpoint);
        var files = TextKind.files(checkpoint);
        return new SparkModel(spark, new TextKind(), model, files, Target.of(device, options));
    }

    /// `frame` with a new column for each output. Each input is read from the column of its name.
    public Dataset<Row> transform(Dataset<?> frame) {
        return transform(frame, UnaryOperator.identity());
    }

    /// Like [#transform(Dataset)], with the options that `options` makes of the default ones. Columns are checked at
    /// once; rows are run when Spark asks for them.
    public Dataset<Row> transform(Dataset<?> frame, UnaryOperator<TransformOptions> options) {
        if (closed.get()) {
            throw new IllegalStateException("The model is closed");
        }
        Dataset<Row> rows = Problem.orFail(frame, "The DataFrame is null").toDF();
        TransformOptions chosen =
                Problem.orFail(options, "The options are null").apply(TransformOptions.DEFAULT);
        Columns columns = Columns.bind(deployment.kind(), rows.schema(), chosen);
        return rows.mapPartitions(new PartitionRunner(deployment, columns, chosen), Encoders.row(columns.schema()));
    }

    /// Frees the model on the driver and the executors. DataFrames that it made can no longer be computed. Without
    /// this, it is freed when they and it are garbage, or when Spark stops.
    @Override
    public void close() {
        if (!closed.getAndSet(true) && !context.isStopped()) {
            deployment.destroy();
        }
    }
}
