package dev.ovdsl.ops.opset.control;

import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.less;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.slice;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceProd;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.opset.shape.ShapeOf;
import java.util.List;

/// Makes a value safe to hand to the next trip of a loop or the next call.
///
/// The CPU hands on memory, not values. A value that only passes an input through is overwritten before it is read,
/// and an Assign of a constant never runs. A value computed from its predecessor is safe, and is left as it is.
public final class Feedback {
    private static final List<Long> FIRST_AXIS = List.of(0L);

    private Feedback() {}

    /// What a body should return so that its parameter `previous` is `next` on the following trip.
    public static Output carried(Output previous, Output next) {
        return isSafe(previous, next) ? next : copy(next);
    }

    /// What an Assign should take so that the ReadValue `previous` gives `next` on the following call.
    public static Output stored(Output previous, Output next) {
        boolean looksFixed = next.shape().isStatic() && !previous.shape().isStatic();
        if (isSafe(previous, next) && (!looksFixed || next.type() == ElementType.STRING)) {
            return next;
        }
        // Passing through one buffer with the old value keeps a constant from being folded.
        Output flat = reshape(next, List.of(-1L));
        Output both = copy(concat(List.of(flat, reshape(copy(previous), List.of(-1L))), 0));
        // The CPU cannot store a static shape in a variable of changing shape, so the sizes are made to look open.
        Output never = less(multiply(shapeOf(previous), 2), shapeOf(previous));
        Output open = add(shapeOf(next), convert(never, ElementType.I64));
        return reshape(slice(both, FIRST_AXIS, unsqueeze(reduceProd(open, 0), 0), List.of(1L)), open);
    }

    private static boolean isSafe(Output previous, Output next) {
        Node source = previous.node();
        return next.type() == ElementType.STRING
                || Topology.sort(
                                List.of(next.node()),
                                node -> node.serial() >= source.serial() && !(node.op() instanceof ShapeOf))
                        .contains(source);
    }

    /// Reverses an axis of size 1: the runtime optimises away every plainer copy.
    private static Output copy(Output value) {
        Output reversed = slice(unsqueeze(value, 0), FIRST_AXIS, List.of(-2L), List.of(-1L));
        return squeeze(reversed, options -> options.axes(FIRST_AXIS));
    }
}
