package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.comparison.ComparisonOps.lessEqual;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.logic.LogicOps.logicalAnd;
import static dev.ovdsl.ops.opset.logic.LogicOps.select;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceLogicalAnd;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.arithmetic.Add;
import dev.ovdsl.ops.opset.arithmetic.Divide;
import dev.ovdsl.ops.opset.arithmetic.Multiply;
import dev.ovdsl.ops.opset.arithmetic.Subtract;
import dev.ovdsl.ops.opset.logic.LogicOps;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.matrix.MatMul;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Hides from OpenVINO's passes the float constants that they would misuse.
///
/// Their patterns take a NaN for whichever number they look for. They also regroup `(x + a) * c` as `x * c + a * c`,
/// move a factor into the weights of a product, read `x / c` as `x * (1 / c)`, and work out the new constant
/// in the operands' own type.
final class SafeConstants implements Rule {
    /// Regrouping rounds a shift, and so loses digits of the small values near it: `(year - 2000) / 10`.
    private static final double LARGEST_SHIFT = 1024;

    /// Beyond this a factor may turn both terms of a sum into infinities.
    private static final double LARGEST_FACTOR = 1e30;

    private final Origins origins;

    SafeConstants(Origins origins) {
        this.origins = origins;
    }

    /// That the magnitudes of a constant lie in a range, which NaN does not.
    private record Limit(Output value, double low, double high) {
        boolean isBroken() {
            NdArray known = literal();
            return known != null
                    && !LongStream.range(0, known.size())
                            .mapToDouble(place -> Math.abs(known.getDouble(place)))
                            .allMatch(size -> low <= size && size <= high);
        }

        @Nullable
        NdArray literal() {
            return Origins.beforeCasts(value).constant();
        }

        Output holds() {
            Output sizes = SafeForms.magnitude(convert(reshape(value, List.of(-1L)), F32));
            return reduceLogicalAnd(logicalAnd(lessEqual(low, sizes), lessEqual(sizes, high)), 0);
        }
    }

    @Override
    public @Nullable List<Output> apply(Node node) {
        int port = constantPort(node);
        if (port < 0) {
            return null;
        }
        Output constant = node.inputs().get(port);
        try (var _ = Scope.open("cpu")) {
            Output safe = guarded(constant, limits(node, port));
            return safe == constant ? null : node.withInput(port, safe).outputs();
        }
    }

    private List<Limit> limits(Node node, int port) {
        Output constant = node.inputs().get(port);
        Node earlier = unguarded(origins.unmoved(node.inputs().get(1 - port)).node());
        int earlierPort = isLinear(node) && isLinear(earlier) ? constantPort(earlier) : -1;
        boolean inverted = node.op() instanceof Divide && port == 1;
        if (constant.type().bits() < F32.bits() && (earlierPort >= 0 || inverted)) {
            // No range is safe from rounding to 16 bits.
            return List.of(new Limit(constant, 1, 1));
        }
        var own =
                new Limit(constant, inverted ? 1 / LARGEST_FACTOR : 0, isShift(node) ? LARGEST_SHIFT : LARGEST_FACTOR);
        if (earlierPort >= 0 && isShift(earlier)) {
            return List.of(own, new Limit(earlier.inputs().get(earlierPort), 0, LARGEST_SHIFT));
        }
        if (isShift(node) ? own.literal() != null : isLinear(node) && earlier.op() instanceof MatMul) {
            return List.of(own);
        }
        return constant.shape().elements().is(1)
                ? List.of(new Limit(constant, 0, Double.POSITIVE_INFINITY))
                : List.of();
    }

    /// Where a limit is on a computed value, OpenVINO works it out, and drops the Select with the side not taken.
    private static Output guarded(Output constant, List<Limit> limits) {
        if (limits.stream().anyMatch(Limit::isBroken)) {
            return Barriers.copied(constant);
        }
        return limits.stream()
                .filter(limit -> limit.literal() == null)
                .map(Limit::holds)
                .reduce(LogicOps::logicalAnd)
                .map(safe -> select(safe, constant, Barriers.copied(constant)))
                .orElse(constant);
    }

    /// The node as the passes see it if the limits on its constant hold.
    private static Node unguarded(Node node) {
        for (int port = 0; isLinear(node) && port < 2; port++) {
            if (node.inputs().get(port).node().op() instanceof Select guard && Barriers.isCopy(guard.otherwise())) {
                return node.withInput(port, guard.then());
            }
        }
        return node;
    }

    /// Which operand of float arithmetic the passes take for its one constant; -1 for neither.
    private int constantPort(Node node) {
        if (!(node.op() instanceof BinaryOp op)
                || !node.output().type().isFloat()
                || origins.folds(op.a()) == origins.folds(op.b())) {
            return -1;
        }
        int port = origins.folds(op.a()) ? 0 : 1;
        Shape shape = node.inputs().get(port).shape();
        return shape.isStatic() && !shape.isEmpty() ? port : -1;
    }

    private static boolean isLinear(Node node) {
        return isShift(node) || node.op() instanceof Multiply || node.op() instanceof Divide;
    }

    private static boolean isShift(Node node) {
        return node.op() instanceof Add || node.op() instanceof Subtract;
    }
}
