package dev.ovdsl.dsl.flow;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.ControlOps;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.Slicing;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.pass.SafeLoops;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;

/// Builds TensorIterator nodes that walk along the first axis.
final class Scans {
    private static final Slicing ROWS = Slicing.forwards(0);

    private final Carry carry;
    private final List<Output> sequences;
    private final Dim length;
    private final Body body;

    /// Traces `step`, which takes the carried values and one row of each sequence.
    Scans(Carry carry, List<Output> sequences, BiFunction<List<Tensor>, List<Tensor>, Flow.Steps> step) {
        this.carry = carry;
        this.sequences = sequences;
        this.length = lengthOf(sequences);
        var types = new ArrayList<>(carry.types());
        sequences.forEach(sequence ->
                types.add(sequence.tensorType().with(sequence.shape().with(0, Dim.ONE))));
        this.body = Body.trace(carry.graph(sequences), types, values -> {
            List<Tensor> given = Flow.tensors(values);
            List<Tensor> rows = given.subList(carry.size(), given.size()).stream()
                    .map(row -> row.squeeze(0))
                    .toList();
            Flow.Steps next =
                    Problem.orFail(step.apply(given.subList(0, carry.size()), rows), "A scan's body gave null");
            var results = new ArrayList<>(carry.handOn(values, Flow.outputs("The carried values", next.carried())));
            Flow.outputs("The outputs", next.outputs()).forEach(row -> results.add(asRow(row)));
            return results;
        });
    }

    /// The last carried values, and the stacked outputs.
    Flow.Steps build() {
        Problem.require(!body.model().outputs().isEmpty(), "A scan must carry or give at least one value");
        List<Tensor> results = Flow.tensors(SafeLoops.of(iterate().getFirst().node()));
        List<Tensor> stacked = results.subList(carry.size(), results.size()).stream()
                .map(rows -> rows.expectShape(rows.shape().with(0, length)))
                .toList();
        return new Flow.Steps(results.subList(0, carry.size()), stacked);
    }

    private List<Output> iterate() {
        var inputs = new ArrayList<>(carry.initial());
        List<PortMap.In> feeds = carry.feeds(0);
        for (Output sequence : sequences) {
            feeds.add(new PortMap.Sliced(inputs.size(), inputs.size(), ROWS));
            inputs.add(sequence);
        }
        feeds.addAll(body.feedCaptured(inputs, 0));
        List<PortMap.Out> outputs = carry.lasts();
        while (outputs.size() < body.model().outputs().size()) {
            outputs.add(new PortMap.Joined(outputs.size(), ROWS));
        }
        return ControlOps.tensorIterator(inputs, body.model(), new PortMap(feeds, outputs));
    }

    private static Output asRow(Output value) {
        Problem.require(value.shape().hasRank(), "A scan's output needs a known rank; state it with expectShape");
        return ShapeOps.unsqueeze(value, 0);
    }

    private static Dim lengthOf(List<Output> sequences) {
        Problem.require(!sequences.isEmpty(), "A scan needs at least one sequence");
        Dim length = Dim.UNKNOWN;
        for (Output sequence : sequences) {
            Shape shape = sequence.shape();
            Problem.require(
                    shape.hasRank() && shape.rank() > 0, "A scan needs a first axis to walk, which %s lacks", shape);
            length = Problem.orFail(
                    length.merge(shape.dim(0)), "A scan's sequences have lengths %s and %s", length, shape.dim(0));
        }
        return length;
    }
}
