package dev.ovdsl.ops.opset.sparse;

import static dev.ovdsl.ops.Accepts.I32_OR_I64;
import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.Values;
import java.util.HashSet;
import java.util.List;

/// Gives each empty row of a sparse matrix one entry, in column 0, and tells which rows were empty.
///
/// @param values the value of each entry
/// @param denseShape the matrix's rows and columns
/// @param indices `[entries, 2]`: the row and column of each entry
/// @param defaultValue the value of the new entries
@Op(
        opset = 16,
        outputs = {"indices", "values", "emptyRows"})
public record SparseFillEmptyRows(
        @In(value = NUMERIC, rank = 1) Output values,
        @In(value = I32_OR_I64, variable = "I", rank = 1) Output denseShape,
        @In(value = I32_OR_I64, variable = "I", rank = 2) Output indices,
        @In(value = NUMERIC, rank = 0) Output defaultValue)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        Dim entries = new AxisSizes()
                .match("values", values, "entries")
                .match("dense_shape", denseShape, 2)
                .match("indices", indices, "entries", 2)
                .get("entries");
        Shape dense = Values.shape(denseShape, "dense_shape");
        Dim rows = dense.dim(0);
        long[] places = indices.longs();
        Dim filled = places == null
                ? Dim.between(
                        Math.max(entries.min(), rows.min()), entries.plus(rows).max())
                : entries.plus(rows.plus(-usedRows(places, rows, dense.dim(1))).atLeast(0));
        return List.of(
                indices.tensorType().with(Shape.of(filled, 2)),
                values.tensorType().with(Shape.of(filled)),
                new TensorType(ElementType.BOOLEAN, Shape.of(rows)));
    }

    private static int usedRows(long[] places, Dim rows, Dim columns) {
        var used = new HashSet<Long>();
        for (int i = 0; i < places.length; i += 2) {
            long row = places[i];
            long column = places[i + 1];
            boolean inside = row >= 0 && row < rows.max() && column >= 0 && column < columns.max();
            require(inside, "the entry at (%d, %d) is outside the matrix [%s, %s]", row, column, rows, columns);
            used.add(row);
        }
        return used.size();
    }
}
