package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BOOLEAN;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Sources;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import dev.ovdsl.ops.opset.generation.GenerationOps;
import dev.ovdsl.ops.opset.logic.LogicOps;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.jspecify.annotations.Nullable;

/// An immutable symbolic tensor with NumPy's meaning. Its methods add nodes to its graph and return new tensors.
///
/// Wherever a method takes an `Object`, it takes any [Operand] or a literal: a number, a boolean, an array, nested
/// lists or an `NdArray`. Mixed types follow [Promotion].
public final class Tensor
        implements TensorArithmetic,
                TensorComparisons,
                TensorFunctions,
                TensorReductions,
                TensorShaping,
                TensorIndexing {
    private final Output output;

    private Tensor(Output output) {
        this.output = output;
    }

    /// Lifts the result of an op's factory.
    public static Tensor of(Output output) {
        Problem.require(output != null, "A tensor cannot be made of null");
        return new Tensor(output);
    }

    /// The tensor for any operand.
    public static Tensor of(Operand operand) {
        Problem.require(operand != null, "A tensor cannot be made of null");
        return operand instanceof Tensor tensor ? tensor : new Tensor(operand.output());
    }

    /// A constant from a literal; see [Graph#constant(Object)]. An operand stands for itself.
    public static Tensor constant(Object value) {
        return value instanceof Operand operand ? of(operand) : of(Sources.constant(value));
    }

    /// A constant of the given type, which a literal must fit. An operand or an `NdArray` is cast.
    public static Tensor constant(Object value, ElementType type) {
        return value instanceof Operand operand ? of(operand).cast(type) : of(Sources.constant(value, type));
    }

    /// Zeros. A size is a number or a run-time size such as `x.size("batch")`.
    public static Tensor zeros(ElementType type, Object... sizes) {
        return constant(0, type).broadcastTo(sizes);
    }

    /// Ones. A size is a number or a run-time size.
    public static Tensor ones(ElementType type, Object... sizes) {
        return constant(1, type).broadcastTo(sizes);
    }

    /// `value` in every place. A size is a number or a run-time size.
    public static Tensor full(Object value, ElementType type, Object... sizes) {
        return constant(value, type).broadcastTo(sizes);
    }

    /// 0, 1, 2, ... up to but not including `stop`.
    public static Tensor range(Object stop) {
        return range(0, stop, 1);
    }

    /// From `start` up to but not including `stop`, in steps of `step`. Each is a number or a scalar tensor.
    public static Tensor range(Object start, Object stop, Object step) {
        List<Tensor> limits = Operands.of(Arrays.asList(start, stop, step)).promoted(Promotion::numeric);
        return of(GenerationOps.range(
                limits.get(0), limits.get(1), limits.get(2), limits.getFirst().type()));
    }

    /// An f32 constant drawn from the standard normal distribution. The same seed gives the same values everywhere.
    public static Tensor randomNormal(long seed, long... shape) {
        return constant(Initializer.normal(1).create(new Random(seed), shape));
    }

    /// An f32 constant drawn evenly from 0 up to 1. The same seed gives the same values everywhere.
    public static Tensor randomUniform(long seed, long... shape) {
        return constant(Initializer.uniform(0, 1).create(new Random(seed), shape));
    }

    /// Joins tensors along an axis that they have.
    public static Tensor concat(List<?> tensors, int axis) {
        List<Tensor> parts = Operands.of(tensors).requireNotEmpty().promoted();
        return of(ShapeOps.concat(parts, axis));
    }

    /// Joins tensors of one shape along a new axis.
    public static Tensor stack(List<?> tensors, int axis) {
        List<Tensor> parts =
                Operands.of(tensors).requireNotEmpty().requireSameShape().promoted();
        return concat(parts.stream().map(part -> part.unsqueeze(axis)).toList(), axis);
    }

    /// `then` where `condition` holds, and `otherwise` elsewhere. All three broadcast.
    public static Tensor where(Object condition, Object then, Object otherwise) {
        List<Tensor> choices = Operands.of(Arrays.asList(then, otherwise)).promoted();
        Output truth = constant(condition).cast(BOOLEAN).output();
        // Made even if unused, since its error is the one that names all three operands.
        Output chosen = LogicOps.select(truth, choices.get(0), choices.get(1));
        if (chosen.type() == BOOLEAN) {
            // The CPU's Select fails to compile for some boolean choices.
            return of(truth).and(choices.get(0)).or(of(truth).not().and(choices.get(1)));
        }
        boolean wide = chosen.type().isInteger() && chosen.type().bits() >= Integer.SIZE;
        return of(wide ? Integers.select(truth, choices.get(0), choices.get(1)) : chosen);
    }

    @Override
    public Output output() {
        return output;
    }

    /// The number of axes, which must be known.
    public int rank() {
        return shape().rank();
    }

    /// This tensor in another element type. A fraction is cut toward zero, an integer that does not fit wraps, and
    /// all but zero is true.
    public Tensor cast(ElementType type) {
        Problem.require(type != null, "cast: the element type is null");
        if (type == type()) {
            return this;
        }
        if (type == BOOLEAN && type().isNumeric()) {
            // The CPU's Convert takes NaN for false.
            return notEqual(0);
        }
        if (Digits.shortens(type(), type)) {
            return of(Digits.shorten(output, type));
        }
        return of(Integers.isNarrow(type) ? Integers.narrow(output, type) : ConversionOps.convert(output, type));
    }

    /// This value under a name within the current scope, which its node has in the IR, in profiles and in drawings.
    public Tensor named(String name) {
        Problem.require(name != null, "named: the name is null");
        return of(ShapeOps.identity(output, options -> options.name(name)));
    }

    /// The same value from a node of its own. Tensors are immutable, so this is never needed for safety.
    public Tensor copy() {
        return of(ShapeOps.identity(output));
    }

    /// States sizes or names that inference cannot see, as [Shape#of] takes them. What contradicts the known shape is
    /// an error; the rest is trusted, and costs nothing at run time.
    public Tensor expectShape(Object... sizes) {
        Shape expected = sizes.length == 1 && sizes[0] instanceof Shape given ? given : Shape.of(sizes);
        Output assumed = ShapeOps.assumeShape(output, expected);
        return assumed.shape().equals(shape()) ? this : of(assumed);
    }

    /// The size of an axis, as an i64 scalar. It is a constant if the size is static.
    public Tensor size(int axis) {
        return of(SizeOperands.ofAxis(output, axis));
    }

    /// The size with this name, as an i64 scalar: from this tensor's shape, or else from an input of its graph.
    public Tensor size(String name) {
        return of(SizeOperands.named(output, name));
    }

    /// All the sizes, as an i64 vector.
    public Tensor sizes() {
        return of(SizeOperands.of(output));
    }

    /// Whether `other` is a tensor for the very same output of the same node.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Tensor tensor && output == tensor.output;
    }

    @Override
    public int hashCode() {
        return output.hashCode();
    }

    /// The name, type and shape, such as `encoder/q: f32[batch, 384]`.
    @Override
    public String toString() {
        Node node = output.node();
        return (node.name() == null ? node.scope().qualify(node.type().name()) : node.name()) + ": "
                + output.tensorType();
    }
}
