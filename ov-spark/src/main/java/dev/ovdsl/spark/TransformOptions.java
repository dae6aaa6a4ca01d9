package dev.ovdsl.spark;

import dev.ovdsl.ops.Problem;
import java.io.Serializable;
import java.util.LinkedHashMap;
import java.util.Map;

/// Which columns a model reads and writes, and how rows are handled. It is immutable: each method returns changed
/// options.
///
///     model.transform(frame, o -> o.input("x", "features").badRows(BadRows.PERMISSIVE));
public final class TransformOptions implements Serializable {
    private static final long serialVersionUID = 1L;

    static final TransformOptions DEFAULT = new TransformOptions(Map.of(), Map.of(), 0, BadRows.FAILFAST, "_error");

    final Map<String, String> inputs;
    final Map<String, String> outputs;
    /// 0 leaves the choice to the model.
    final int batchSize;

    final BadRows badRows;
    final String errorColumn;

    private TransformOptions(
            Map<String, String> inputs,
            Map<String, String> outputs,
            int batchSize,
            BadRows badRows,
            String errorColumn) {
        this.inputs = inputs;
        this.outputs = outputs;
        this.batchSize = batchSize;
        this.badRows = badRows;
        this.errorColumn = errorColumn;
    }

    /// Feeds the input `port` from `column`, and not from the column of its own name.
    public TransformOptions input(String port, String column) {
        return new TransformOptions(with(inputs, port, column), outputs, batchSize, badRows, errorColumn);
    }

    /// Writes the output `port` to the new column `column`. Once any output is named, the others are left out.
    public TransformOptions output(String port, String column) {
        return new TransformOptions(inputs, with(outputs, port, column), batchSize, badRows, errorColumn);
    }

    /// How many rows a task holds and runs at a time.
    public TransformOptions batchSize(int rows) {
        Problem.require(rows > 0, "The batch size must be at least 1, not %d", rows);
        return new TransformOptions(inputs, outputs, rows, badRows, errorColumn);
    }

    /// What becomes of a bad row. By default the job fails.
    public TransformOptions badRows(BadRows mode) {
        return new TransformOptions(inputs, outputs, batchSize, Problem.orFail(mode, "The mode is null"), errorColumn);
    }

    /// The column in which [BadRows#PERMISSIVE] names a bad row's cause, by default `_error`.
    public TransformOptions errorColumn(String column) {
        return new TransformOptions(inputs, outputs, batchSize, badRows, Problem.orFail(column, "The column is null"));
    }

    private static Map<String, String> with(Map<String, String> columns, String port, String column) {
        var changed = new LinkedHashMap<>(columns);
        changed.put(Problem.orFail(port, "The port is null"), Problem.orFail(column, "The column is null"));
        return changed;
    }
}
