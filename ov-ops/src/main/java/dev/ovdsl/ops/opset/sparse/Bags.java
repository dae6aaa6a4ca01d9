package dev.ovdsl.ops.opset.sparse;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;
import org.jspecify.annotations.Nullable;

/// Shape rules of the ops that look up rows of a table and combine them in bags.
final class Bags {
    private Bags() {}

    /// Bags that are runs of one list of indices, each starting at its offset.
    static TensorType byOffsets(
            Output table, Output indices, Output offsets, @Nullable Output defaultIndex, @Nullable Output weights) {
        var sizes =
                new AxisSizes().match("indices", indices, "indices").match("per_sample_weights", weights, "indices");
        TensorType result = lookUp(table, indices, offsets.shape().dim(0));
        IndexChecks.requireSorted("offsets", offsets);
        IndexChecks.requireBetween("offsets", offsets, 0, sizes.get("indices").max());
        IndexChecks.requireBetween("default_index", defaultIndex, -1, lastRow(table));
        return result;
    }

    /// Bags of equal size, one for each row of the indices.
    static TensorType packed(Output table, Output indices, @Nullable Output weights) {
        var sizes = new AxisSizes()
                .match("indices", indices, "bags", "bag size")
                .match("per_sample_weights", weights, "bags", "bag size");
        return lookUp(table, indices, sizes.get("bags"));
    }

    /// Checks the indices against the table, and gives the table's type with one row a bag.
    static TensorType lookUp(Output table, Output indices, Dim bags) {
        require(!table.shape().equals(Shape.SCALAR), "table must have an axis of rows, but is a scalar");
        IndexChecks.requireBetween("indices", indices, 0, lastRow(table));
        return table.tensorType().with(table.shape().with(0, bags));
    }

    static long lastRow(Output table) {
        return table.shape().dim(0).max() - 1;
    }

    static void checkWeights(BagReduction reduction, @Nullable Output weights) {
        if (weights != null && reduction == BagReduction.MEAN) {
            throw Problem.of("per_sample_weights cannot be used with the mean")
                    .hint("Divide the weights by the size of their bag, and take the sum.");
        }
    }
}
