package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Axes;
import java.util.ArrayList;
import java.util.Arrays;

/// Inserts axes of size 1.
///
/// @param axes the places of the new axes in the result
@Op(opset = 1)
public record Unsqueeze(
        Output data, @In(value = INDEX, maxRank = 1) Output axes) implements ReshapingOp {
    @Override
    public Shape resultShape() {
        Shape shape = data.shape();
        require(!axes.shape().elements().is(0), "axes is empty");
        if (!shape.hasRank()) {
            return shape;
        }
        long[] listed = axes.longs();
        if (listed == null) {
            return axes.shape().elements().is(1) ? Shape.ofRank(shape.rank() + 1L) : Shape.UNKNOWN_RANK;
        }
        long[] added =
                listed.length == 1 ? listed : Arrays.stream(listed).distinct().toArray();
        int[] places = Axes.distinct(added, shape.rank() + added.length);
        Arrays.sort(places);
        var sizes = new ArrayList<>(shape.dims());
        for (int place : places) {
            sizes.add(place, Dim.ONE);
        }
        return Shape.ofDims(sizes);
    }
}
