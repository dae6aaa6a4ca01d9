package dev.ovdsl.ops.opset.shape;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.ValueFlow;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that cuts `data` into consecutive parts along one axis.
public interface SplittingOp extends Operation {
    /// The input.
    Output data();

    /// The axis to cut.
    Output axis();

    /// The length of each part, given the size of the axis.
    List<Dim> lengths(Dim size);

    @Override
    default List<TensorType> inferOutputs() {
        Long along = Axes.single(axis(), "axis");
        TensorType whole = data().tensorType();
        Shape shape = whole.shape();
        if (along == null) {
            Shape part = shape.hasRank() ? Shape.ofRank(shape.rank()) : shape;
            return Collections.nCopies(lengths(Dim.UNKNOWN).size(), whole.with(part));
        }
        return lengths(shape.dim(along)).stream()
                .map(length -> whole.with(shape.with(along, length)))
                .toList();
    }

    @Override
    default @Nullable List<Dim> inferValues(int output, TensorType type) {
        Long along = Axes.single(axis(), "axis");
        if (along == null || data().values() == null) {
            return null;
        }
        Shape shape = data().shape();
        Dim start = lengths(shape.dim(along)).subList(0, output).stream().reduce(Dim.of(0), Dim::plus);
        return start.isStatic() ? ValueFlow.part(data(), type.shape(), shape.axis(along), start.value()) : null;
    }
}
