package dev.ovdsl.spark;

import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.List;

/// Any model whose ports have the batch as their first axis, which takes from `minRows` to `maxRows` rows a call.
record TensorKind(List<RowPort> inputs, List<RowPort> outputs, int minRows, int maxRows) implements Kind {
    static TensorKind of(Model model) {
        Problem.require(!model.inputs().isEmpty(), "The model has no inputs, so it cannot run over rows");
        List<RowPort> inputs = model.inputs().stream().map(RowPort::of).toList();
        List<RowPort> outputs = model.outputs().stream().map(RowPort::of).toList();
        Model.Port first = model.inputs().getFirst();
        Dim batch = first.shape().dim(0);
        for (Model.Port port : model.inputs()) {
            Dim size = port.shape().dim(0);
            batch = Problem.orFail(
                    size.isStatic() == batch.isStatic() ? batch.merge(size) : null, "%s", notBatched(port, first));
        }
        for (Model.Port port : model.outputs()) {
            Dim size = port.shape().dim(0);
            Problem.require(!size.isStatic() || size.sameAs(batch), "%s", notBatched(port, first));
        }
        Problem.require(batch.max() > 0, "The model's batch is empty");
        return new TensorKind(inputs, outputs, (int) batch.min(), (int) Math.min(Integer.MAX_VALUE, batch.max()));
    }

    private static String notBatched(Model.Port port, Model.Port first) {
        return "The first axis of every port must be the batch, but \"%s\" is %s while \"%s\" is %s"
                .formatted(port.name(), port.shape(), first.name(), first.shape());
    }

    /// Spark boxes each element of a row, so large rows, such as images, come in smaller batches.
    @Override
    public int batchSize() {
        long elements =
                inputs.stream().mapToLong(port -> port.shape().elements().min()).sum();
        return Math.clamp((1 << 20) / Math.max(1, elements), 1, 64);
    }

    @Override
    public Engine open(Core core, Path folder, Target target) {
        return new TensorEngine(
                this, core.compile(folder.resolve(Checkpoint.EXPORTED), target.device(), target.options()));
    }
}
