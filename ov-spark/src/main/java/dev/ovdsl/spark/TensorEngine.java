package dev.ovdsl.spark;

import com.google.common.collect.Lists;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.runtime.CompiledModel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Stacks rows of equal shapes into batches, runs those and splits the results.
record TensorEngine(TensorKind kind, CompiledModel compiled) implements Engine {
    private static final class Item {
        final List<Cell> inputs = new ArrayList<>();
        final Object[] outputs;

        Item(int outputCount) {
            outputs = new Object[outputCount];
        }
    }

    @Override
    public List<Object[]> run(List<Object[]> rows) {
        var results = new ArrayList<Object[]>();
        Map<Object, List<Item>> byShapes = new LinkedHashMap<>();
        for (Object[] row : rows) {
            var item = new Item(kind.outputs().size());
            for (int port = 0; port < row.length; port++) {
                item.inputs.add(Cell.read(row[port], kind.inputs().get(port)));
            }
            byShapes.computeIfAbsent(item.inputs.stream().map(Cell::shape).toList(), _ -> new ArrayList<>())
                    .add(item);
            results.add(item.outputs);
        }
        byShapes.values()
                .forEach(alike -> Lists.partition(alike, kind.maxRows()).forEach(this::runBatch));
        return results;
    }

    private void runBatch(List<Item> items) {
        // A model with a fixed batch gets the last row again.
        int size = Math.max(items.size(), kind.minRows());
        var inputs = new HashMap<String, NdArray>();
        for (int port = 0; port < kind.inputs().size(); port++) {
            var cells = new ArrayList<Cell>();
            for (int row = 0; row < size; row++) {
                cells.add(items.get(Math.min(row, items.size() - 1)).inputs.get(port));
            }
            RowPort input = kind.inputs().get(port);
            inputs.put(input.name(), Cell.stack(cells, input));
        }
        Map<String, NdArray> outputs = compiled.run(inputs);
        for (int port = 0; port < kind.outputs().size(); port++) {
            RowPort output = kind.outputs().get(port);
            NdArray array = Objects.requireNonNull(outputs.get(output.name()));
            Problem.require(
                    array.dims()[0] == size,
                    "Output \"%s\" is %s for a batch of %d, so its first axis is not the batch",
                    output.name(),
                    array.shape(),
                    size);
            List<Object> values = output.split(array);
            for (int row = 0; row < items.size(); row++) {
                items.get(row).outputs[port] = values.get(row);
            }
        }
    }

    @Override
    public void close() {
        compiled.close();
    }
}
