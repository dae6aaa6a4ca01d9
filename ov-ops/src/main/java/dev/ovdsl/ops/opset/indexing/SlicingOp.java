package dev.ovdsl.ops.opset.indexing;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op that picks a part of `data` with a start, a stop and a step for some of its axes.
public interface SlicingOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// For each sliced axis, the first index.
    Output start();

    /// For each sliced axis, the index to stop before.
    Output stop();

    /// For each sliced axis, the distance between indices.
    Output step();

    /// The sliced axes; null for the first ones.
    @Nullable
    Output axes();

    /// The shape of the part.
    default Shape partShape() {
        List<Cut> cuts = Cuts.of(this);
        return cuts == null ? Shape.UNKNOWN_RANK : Cut.apply(cuts, data().shape());
    }
}
