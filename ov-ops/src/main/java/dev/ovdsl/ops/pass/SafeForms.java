package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.minimum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.equal;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.slice;
import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseOr;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalAnd;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalOr;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.pad;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.arithmetic.Maximum;
import dev.ovdsl.ops.opset.arithmetic.Minimum;
import dev.ovdsl.ops.opset.control.ReadValue;
import dev.ovdsl.ops.opset.conversion.Convert;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.reduction.TopK;
import dev.ovdsl.ops.opset.shape.Pad;
import dev.ovdsl.ops.opset.shape.ReshapingOp;
import dev.ovdsl.ops.opset.shape.Roll;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Other spellings for forms of ops that the CPU plugin gets wrong. A form that is safe already is left as it is.
public final class SafeForms {
    private SafeForms() {}

    /// The absolute value. The runtime drops an Abs whose input it can work out from constants and sizes, even if that
    /// is negative.
    public static Output magnitude(Output value) {
        return maximum(value, subtract(0, value));
    }

    /// The results of a TopK. It fails when asked for none of some elements, so it is asked for one. A run-time `k`
    /// that may be 0 is held to the size of the axis.
    public static List<Output> ranked(Node node) {
        if (!mayTakeNone(node)) {
            return node.outputs();
        }
        var op = (TopK) node.op();
        Output k = convert(op.k(), I64);
        Output some = minimum(maximum(k, 1), squeeze(SizePlaces.size(op.data(), op.axis())));
        return node.withInputs(List.of(op.data(), some)).outputs().stream()
                .map(more -> slice(more, List.of(0L), unsqueeze(k, 0), List.of(1L), o -> o.axes(List.of(op.axis()))))
                .map(first -> SizePlaces.like(SafeBounds.sliced(first.node()), node.output()))
                .toList();
    }

    static boolean mayTakeNone(Node node) {
        var op = (TopK) node.op();
        boolean done = op.k().node().op() instanceof Minimum held
                && held.a().node().op() instanceof Maximum raised
                && Arrays.equals(raised.b().longs(), new long[] {1});
        Dim found = node.output().shape().dim(op.axis());
        return !done
                && op.data().shape().hasRank()
                && found.canBe(0)
                && !found.sameAs(op.data().shape().dim(op.axis()));
    }

    /// The value of a Pad. The CPU reads the filling once, while compiling or on the first call, and holds it as f32.
    public static Output padded(Node node) {
        var op = (Pad) node.op();
        Output filling = op.padValue();
        ElementType type = op.data().type();
        if (op.padMode() != Pad.Mode.CONSTANT || filling == null || type == STRING || isPlain(filling)) {
            return node.output();
        }
        Output withZeros = pad(op.data(), op.padsBegin(), op.padsEnd());
        Output inside = pad(broadcast(1f, shapeOf(op.data())), op.padsBegin(), op.padsEnd());
        Output outside = equal(inside, 0);
        // Select fails to compile for some booleans, and turns the integer arithmetic that it fuses with into f32.
        Output filled = type.isFloat()
                ? select(outside, filling, withZeros)
                : type == BOOLEAN
                        ? logicalOr(withZeros, logicalAnd(outside, filling))
                        : bitwiseOr(withZeros, multiply(convert(outside, type), filling));
        return SizePlaces.like(filled, node.output());
    }

    private static boolean isPlain(Output filling) {
        NdArray known = Origins.beforeCasts(filling).constant();
        return known != null && (!filling.type().isInteger() || Math.abs(known.getDouble(0)) <= 1 << 24);
    }

    /// The value of a ReadValue or an Assign. The CPU computes i64 as i32, but fails to store it unless told so.
    static Output narrowState(Node node) {
        if (node.output().type() != I64) {
            return node.output();
        }
        List<Output> inputs =
                node.inputs().stream().map(wide -> convert(wide, I32)).toList();
        return node.op() instanceof ReadValue
                ? convert(node.with(inputs, Map.of("variable_type", I32)).output(), I64)
                : node.withInputs(inputs).output();
    }

    /// The CPU holds booleans as u8, and fails to compile a Select that has its own condition for a u8 choice.
    static Node withoutConditionAsChoice(Node node) {
        var op = (Select) node.op();
        Node safe = node;
        for (int port = 1; port <= 2; port++) {
            Output choice = node.inputs().get(port);
            if (choice.equals(op.condition())
                    || (choice.node().op() instanceof Convert cast
                            && cast.data().equals(op.condition()))) {
                safe = safe.withInput(port, Constant.of(NdArray.scalar(choice.type(), port == 1 ? 1 : 0)));
            }
        }
        return safe;
    }

    /// OpenVINO drops an Unsqueeze together with a Gather of its one entry, as if the position were a scalar. Null
    /// unless `op` picks an only entry by an array of one position.
    static @Nullable Output onlyEntry(Gather op) {
        long[] axis = op.axis().longs();
        long[] picks = op.indices().shape().elements().is(1) ? op.indices().longs() : null;
        if (!(op.data().node().op() instanceof ReshapingOp)
                || axis == null
                || picks == null
                || (picks[0] != 0 && picks[0] != -1)
                || op.indices().shape().rank() == 0
                || op.batchDims() != 0
                || !op.data().shape().dim(axis[0]).is(1)) {
            return null;
        }
        int first = op.data().shape().axis(axis[0]);
        int[] added =
                IntStream.range(first + 1, first + op.indices().shape().rank()).toArray();
        return added.length == 0 ? op.data() : ShapeOps.unsqueeze(op.data(), added);
    }

    /// A batch of 1 kills the process, and needs no `batch_dims`. Null for any other Gather.
    static @Nullable Output of(Gather op) {
        Shape data = op.data().shape();
        Shape picks = op.indices().shape();
        if (op.batchDims() == 0 || !data.hasRank() || !picks.hasRank()) {
            return null;
        }
        int[] batch = IntStream.range(0, op.batchDims() < 0 ? op.batchDims() + picks.rank() : op.batchDims())
                .toArray();
        boolean single = IntStream.of(batch)
                .allMatch(axis -> data.dim(axis).is(1) && picks.dim(axis).is(1));
        return batch.length > 0 && single
                ? IndexingOps.gather(
                        op.data(), ShapeOps.squeeze(op.indices(), options -> options.axes(batch)), op.axis())
                : null;
    }

    /// One shift for several axes does not compile, or shifts all but the first by garbage. Null for any other Roll.
    static @Nullable Output of(Node node, Roll op) {
        Shape axes = op.axes().shape();
        if (!op.shift().shape().equals(Shape.SCALAR) || axes.elements().is(1)) {
            return null;
        }
        Output shifts =
                ShapeOps.broadcast(op.shift(), axes.isStatic() ? axes.toLongArray() : ShapeOps.shapeOf(op.axes()));
        return node.withInputs(List.of(op.data(), shifts, op.axes())).output();
    }
}
