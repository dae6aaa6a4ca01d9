package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Entries;
import dev.ovdsl.ops.opset.ValueFlow;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Repeats the whole of `data` along each axis.
///
/// @param repeats the number of copies along each axis; it is paired with the axes from the end
@Op(opset = 1)
public record Tile(Output data, @In(value = INDEX, rank = 1) Output repeats) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        List<Dim> counts = Entries.of(repeats);
        if (counts == null || !data.shape().hasRank()) {
            return data.tensorType().with(Shape.UNKNOWN_RANK);
        }
        var sizes = new ArrayList<>(data.shape().dims());
        sizes.addAll(0, Collections.nCopies(Math.max(counts.size() - sizes.size(), 0), Dim.ONE));
        for (int i = 0; i < counts.size(); i++) {
            int axis = sizes.size() - counts.size() + i;
            sizes.set(axis, sizes.get(axis).times(Entries.atLeast(counts.get(i), 0, "repeats")));
        }
        return data.tensorType().with(Shape.ofDims(sizes));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        return ValueFlow.pick(data, type.shape(), place -> {
            long[] source = data.shape().toLongArray();
            Arrays.setAll(source, axis -> place[place.length - source.length + axis] % source[axis]);
            return source;
        });
    }
}
