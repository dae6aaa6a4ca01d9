package dev.ovdsl.spark;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.SparkContext;
import org.apache.spark.SparkEnv;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.TaskCompletionListener;
import org.slf4j.LoggerFactory;

/// All that an executor needs to run a model. It is small: the files themselves are broadcast.
record Deployment(Kind kind, Target target, Shipment files, Broadcast<Slot> slot) implements Serializable {
    static Deployment send(SparkContext context, Kind kind, Model model, List<Shipment.Source> others, Target target) {
        var spark = JavaSparkContext.fromSparkContext(context);
        try (var scratch = new Scratch()) {
            Ir.write(model, scratch.folder.resolve(Checkpoint.EXPORTED));
            var sources = new ArrayList<>(others);
            try (var written = Files.newDirectoryStream(scratch.folder, "*.{xml,bin}")) {
                written.forEach(file -> sources.add(new Shipment.Source(String.valueOf(file.getFileName()), file)));
            }
            return new Deployment(kind, target, Shipment.send(spark, sources), spark.broadcast(new Slot()));
        } catch (IOException e) {
            throw new OvException("Cannot send the model to Spark: " + e, e);
        }
    }

    /// This executor's compiled model, which stays open until `task` ends.
    Engine engineFor(TaskContext task) {
        Slot shared = slot.value();
        shared.enter();
        task.addTaskCompletionListener((TaskCompletionListener) _ -> shared.leave());
        return shared.engine(() -> compile((int) Math.ceil(task.cpuAmount().doubleValue())));
    }

    /// Waits for the executors, since Spark prints stack traces if it is stopped meanwhile.
    void destroy() {
        slot.destroy(true);
        files.destroy();
    }

    private Engine compile(int taskCores) {
        int machineCores = Runtime.getRuntime().availableProcessors();
        int executorCores = SparkEnv.get().conf().getInt("spark.executor.cores", machineCores);
        Target here = target.sharing(Math.min(executorCores, machineCores), taskCores);
        LoggerFactory.getLogger(SparkModel.class)
                .info("Compiling a model for {} with {}", here.device(), here.options());
        try (var scratch = new Scratch();
                var core = Core.create()) {
            files.writeTo(scratch.folder);
            return kind.open(core, scratch.folder, here);
        } catch (IOException e) {
            throw new OvException("Cannot unpack the model on this executor: " + e, e);
        }
    }

    /// A temporary folder.
    private static final class Scratch implements AutoCloseable {
        final Path folder = Files.createTempDirectory("ovdsl-spark");

        Scratch() throws IOException {}

        @Override
        public void close() {
            try {
                MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
            } catch (IOException e) {
                // Windows keeps a file while it is mapped.
                LoggerFactory.getLogger(SparkModel.class).warn("Cannot delete {}", folder, e);
            }
        }
    }
}
