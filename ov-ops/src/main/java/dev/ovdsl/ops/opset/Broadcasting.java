package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Attributes;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.IrName;
import java.util.Map;

/// The broadcasting attributes of an elementwise op.
///
/// @param autoBroadcast how the shapes are matched
/// @param broadcastAxis for `PDPD`, the axis where the second input starts; -1 lines up the ends
@Attributes
public record Broadcasting(
        @Default("numpy") AutoBroadcast autoBroadcast,
        @IrName(Broadcasting.AXIS) @Default("0") int broadcastAxis) {
    static final String AXIS = "auto_broadcast.auto_broadcast_axis";

    /// The shape that NumPy's rule gives.
    public static Shape numpy(Shape a, Shape b) {
        Shape shape = a.broadcast(b);
        if (shape == null) {
            throw Problem.of("the shapes %s and %s do not broadcast", a, b);
        }
        return shape;
    }

    /// The shape of the result.
    public Shape apply(Shape a, Shape b) {
        return switch (autoBroadcast) {
            case NUMPY -> numpy(a, b);
            case NONE -> orFail(a.merge(b), "the shapes %s and %s differ, and broadcasting is off", a, b);
            case PDPD -> along(a, b);
        };
    }

    /// Leaves out the axis where it means nothing.
    public void adjustIr(Map<String, String> attributes) {
        if (autoBroadcast != AutoBroadcast.PDPD) {
            attributes.remove(AXIS);
        }
    }

    private Shape along(Shape a, Shape b) {
        if (!a.hasRank() || !b.hasRank()) {
            return a;
        }
        int start = broadcastAxis == -1 ? a.rank() - b.rank() : broadcastAxis;
        require(start >= 0 && start <= a.rank() - b.rank(), "%s does not fit in %s from axis %d", b, a, broadcastAxis);
        Shape result = a;
        for (int i = 0; i < b.rank(); i++) {
            if (!b.dim(i).canBe(1)) {
                Dim size = a.dim(start + i).merge(b.dim(i));
                result = result.with(start + i, orFail(size, "%s does not match %s from axis %d", b, a, start));
            }
        }
        return result;
    }
}
