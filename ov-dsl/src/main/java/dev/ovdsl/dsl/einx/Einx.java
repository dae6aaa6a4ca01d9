package dev.ovdsl.dsl.einx;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.lower.PlainLowering;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.dsl.einx.solve.Solver;
import dev.ovdsl.ops.Shape;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Tensor operations in the notation of einx: a pattern names the axes of each operand and of the result.
///
///     Tensor heads = Einx.id("b t (h d) -> b h t d", x, Map.of("h", 12));
///     Tensor y = Einx.dot("b [i], o [i] -> b o", x, w);
///
/// An operand is a tensor, a literal or a [TensorFactory]. A `Map` after the operands gives what their shapes do not:
/// the size of an axis, as a number or a run-time size such as `x.size("tokens")`; a list of sizes for an axis under an
/// ellipsis; and the options `"backend"`, `"keepdims"` (reductions) and `"shift"` ([#roll]).
///
/// A call that is refused throws an [EinxException].
public final class Einx {
    private Einx() {}

    /// Calls an operation by its name in einx, such as `"get_at"`, and returns all its outputs.
    public static List<Tensor> call(String op, String pattern, List<?> args, Map<String, ?> sizes) {
        return EinxOperation.builtIn(op).results(Invocation.of(op, pattern, args, sizes));
    }

    /// The names that [#call] takes, in alphabetical order.
    public static List<String> operations() {
        return PlainLowering.ALL.keySet().stream().sorted().toList();
    }

    /// Rearranges without computing: transposes, flattens, splits, repeats, concatenates and takes diagonals.
    public static Tensor id(String pattern, Object... operandsThenSizes) {
        return apply("id", pattern, operandsThenSizes);
    }

    /// [#id] with any number of outputs: `t (q + k + v) -> t q, t k, t v`.
    public static List<Tensor> split(String pattern, Object... operandsThenSizes) {
        return EinxOperation.builtIn("id").results(Invocation.spread("id", pattern, operandsThenSizes));
    }

    /// Multiplies the operands and sums over the contracted axes: `b [i], o [i] -> b o`. Without brackets, those are
    /// the
    /// axes that the output lacks.
    public static Tensor dot(String pattern, Object... operandsThenSizes) {
        return apply("dot", pattern, operandsThenSizes);
    }

    /// The sum of any number of operands: `b t c, c`.
    public static Tensor add(String pattern, Object... operandsThenSizes) {
        return apply("add", pattern, operandsThenSizes);
    }

    /// The first operand minus the second.
    public static Tensor subtract(String pattern, Object... operandsThenSizes) {
        return apply("subtract", pattern, operandsThenSizes);
    }

    /// The product of any number of operands.
    public static Tensor multiply(String pattern, Object... operandsThenSizes) {
        return apply("multiply", pattern, operandsThenSizes);
    }

    /// The first operand over the second, with a fraction even for integers.
    public static Tensor divide(String pattern, Object... operandsThenSizes) {
        return apply("divide", pattern, operandsThenSizes);
    }

    /// The same as [#divide].
    public static Tensor trueDivide(String pattern, Object... operandsThenSizes) {
        return apply("true_divide", pattern, operandsThenSizes);
    }

    /// The first operand over the second, rounded down.
    public static Tensor floorDivide(String pattern, Object... operandsThenSizes) {
        return apply("floor_divide", pattern, operandsThenSizes);
    }

    /// The largest of any number of operands.
    public static Tensor maximum(String pattern, Object... operandsThenSizes) {
        return apply("maximum", pattern, operandsThenSizes);
    }

    /// The smallest of any number of operands.
    public static Tensor minimum(String pattern, Object... operandsThenSizes) {
        return apply("minimum", pattern, operandsThenSizes);
    }

    /// `log(exp(a) + exp(b) + ...)`, without overflow.
    public static Tensor logAddExp(String pattern, Object... operandsThenSizes) {
        return apply("logaddexp", pattern, operandsThenSizes);
    }

    /// Whether all operands are true, or not zero.
    public static Tensor logicalAnd(String pattern, Object... operandsThenSizes) {
        return apply("logical_and", pattern, operandsThenSizes);
    }

    /// Whether any operand is true, or not zero.
    public static Tensor logicalOr(String pattern, Object... operandsThenSizes) {
        return apply("logical_or", pattern, operandsThenSizes);
    }

    /// `a < b`.
    public static Tensor less(String pattern, Object... operandsThenSizes) {
        return apply("less", pattern, operandsThenSizes);
    }

    /// `a <= b`.
    public static Tensor lessEqual(String pattern, Object... operandsThenSizes) {
        return apply("less_equal", pattern, operandsThenSizes);
    }

    /// `a > b`.
    public static Tensor greater(String pattern, Object... operandsThenSizes) {
        return apply("greater", pattern, operandsThenSizes);
    }

    /// `a >= b`.
    public static Tensor greaterEqual(String pattern, Object... operandsThenSizes) {
        return apply("greater_equal", pattern, operandsThenSizes);
    }

    /// `a == b`.
    public static Tensor equal(String pattern, Object... operandsThenSizes) {
        return apply("equal", pattern, operandsThenSizes);
    }

    /// `a != b`.
    public static Tensor notEqual(String pattern, Object... operandsThenSizes) {
        return apply("not_equal", pattern, operandsThenSizes);
    }

    /// The second operand where the first is true, and the third elsewhere.
    public static Tensor where(String pattern, Object... operandsThenSizes) {
        return apply("where", pattern, operandsThenSizes);
    }

    /// The sum over the bracketed axes, `a [b]`, or over those that the output lacks, `a b -> a`.
    public static Tensor sum(String pattern, Object... operandsThenSizes) {
        return apply("sum", pattern, operandsThenSizes);
    }

    /// The product over the bracketed axes.
    public static Tensor prod(String pattern, Object... operandsThenSizes) {
        return apply("prod", pattern, operandsThenSizes);
    }

    /// The mean over the bracketed axes.
    public static Tensor mean(String pattern, Object... operandsThenSizes) {
        return apply("mean", pattern, operandsThenSizes);
    }

    /// The variance over the bracketed axes. It divides by N.
    public static Tensor var(String pattern, Object... operandsThenSizes) {
        return apply("var", pattern, operandsThenSizes);
    }

    /// The square root of [#var].
    public static Tensor std(String pattern, Object... operandsThenSizes) {
        return apply("std", pattern, operandsThenSizes);
    }

    /// The largest element along the bracketed axes.
    public static Tensor max(String pattern, Object... operandsThenSizes) {
        return apply("max", pattern, operandsThenSizes);
    }

    /// The smallest element along the bracketed axes.
    public static Tensor min(String pattern, Object... operandsThenSizes) {
        return apply("min", pattern, operandsThenSizes);
    }

    /// Whether any element along the bracketed axes is true, or not zero.
    public static Tensor any(String pattern, Object... operandsThenSizes) {
        return apply("any", pattern, operandsThenSizes);
    }

    /// Whether every element along the bracketed axes is true, or not zero.
    public static Tensor all(String pattern, Object... operandsThenSizes) {
        return apply("all", pattern, operandsThenSizes);
    }

    /// The number of elements along the bracketed axes that are not zero.
    public static Tensor countNonzero(String pattern, Object... operandsThenSizes) {
        return apply("count_nonzero", pattern, operandsThenSizes);
    }

    /// `log(sum(exp(x)))` over the bracketed axes, without overflow.
    public static Tensor logSumExp(String pattern, Object... operandsThenSizes) {
        return apply("logsumexp", pattern, operandsThenSizes);
    }

    /// The softmax over the bracketed axes together: `b h q [k]`.
    public static Tensor softmax(String pattern, Object... operandsThenSizes) {
        return apply("softmax", pattern, operandsThenSizes);
    }

    /// The logarithm of [#softmax], without its underflow.
    public static Tensor logSoftmax(String pattern, Object... operandsThenSizes) {
        return apply("log_softmax", pattern, operandsThenSizes);
    }

    /// In ascending order along the one bracketed axis.
    public static Tensor sort(String pattern, Object... operandsThenSizes) {
        return apply("sort", pattern, operandsThenSizes);
    }

    /// The indices that sort the one bracketed axis.
    public static Tensor argSort(String pattern, Object... operandsThenSizes) {
        return apply("argsort", pattern, operandsThenSizes);
    }

    /// With each bracketed axis reversed.
    public static Tensor flip(String pattern, Object... operandsThenSizes) {
        return apply("flip", pattern, operandsThenSizes);
    }

    /// Rotated along the bracketed axes by the option `"shift"`: one number, or a list with one for each.
    public static Tensor roll(String pattern, Object... operandsThenSizes) {
        return apply("roll", pattern, operandsThenSizes);
    }

    /// The coordinates of the first largest element along the bracketed axes: `b [h w] -> b [2]`, or `b [c] -> b`.
    public static Tensor argMax(String pattern, Object... operandsThenSizes) {
        return apply("argmax", pattern, operandsThenSizes);
    }

    /// The coordinates of the first smallest element; see [#argMax].
    public static Tensor argMin(String pattern, Object... operandsThenSizes) {
        return apply("argmin", pattern, operandsThenSizes);
    }

    /// The elements of the first operand at the coordinates in the others: `[v] d, b t -> b t d`.
    public static Tensor getAt(String pattern, Object... operandsThenSizes) {
        return apply("get_at", pattern, operandsThenSizes);
    }

    /// The first operand, with the last written at the coordinates between them: `[v] d, n, n d`.
    public static Tensor setAt(String pattern, Object... operandsThenSizes) {
        return apply("set_at", pattern, operandsThenSizes);
    }

    /// Like [#setAt], but adds; updates of the same element accumulate.
    public static Tensor addAt(String pattern, Object... operandsThenSizes) {
        return apply("add_at", pattern, operandsThenSizes);
    }

    /// Like [#addAt], but subtracts.
    public static Tensor subtractAt(String pattern, Object... operandsThenSizes) {
        return apply("subtract_at", pattern, operandsThenSizes);
    }

    /// The size of each named axis: a `Long`, a `Dim` if it is not static, or a list of these for an axis under an
    /// ellipsis. The pattern has no arrow. An operand may also be a `Shape`, or null if its shape is not known.
    public static Map<String, Object> solveAxes(String pattern, @Nullable Object... operandsThenSizes) {
        return Shapes.solve(Invocation.spread("solve_axes", pattern, operandsThenSizes), Solver::axes);
    }

    /// The shape of each operand, those that are null included; see [#solveAxes].
    public static List<Shape> solveShapes(String pattern, @Nullable Object... operandsThenSizes) {
        return Shapes.solve(
                Invocation.spread("solve_shapes", pattern, operandsThenSizes),
                solver -> solver.layouts(null).inputs().stream()
                        .map(Layout::shape)
                        .toList());
    }

    /// Whether [#solveShapes] finds an answer. A size that is not static matches whatever it could turn out to be.
    public static boolean matches(String pattern, @Nullable Object... operandsThenSizes) {
        try {
            Shapes.solve(Invocation.spread("matches", pattern, operandsThenSizes), solver -> solver.layouts(null));
            return true;
        } catch (RankException | AxisSizeException _) {
            return false;
        }
    }

    private static Tensor apply(String op, String pattern, Object[] operandsThenSizes) {
        return EinxOperation.builtIn(op).apply(pattern, operandsThenSizes);
    }
}
