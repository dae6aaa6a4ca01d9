package dev.ovdsl.dsl;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.call.Literals;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;

/// A mixed list of tensors and literals, taken apart and checked. Every call with several operands goes through it.
///
///     List<Tensor> parts = Operands.of(List.of(x, y, 0.5)).requireNotEmpty().requireSameGraph().promoted();
public final class Operands {
    private final List<Object> values;

    private Operands(List<Object> values) {
        this.values = values;
    }

    /// Takes operands and literals in any mix.
    public static Operands of(List<?> values) {
        Problem.require(values != null, "The list of operands is null");
        for (int i = 0; i < values.size(); i++) {
            Problem.require(values.get(i) != null, "Operand %d is null", i);
        }
        return new Operands(List.copyOf(values));
    }

    /// The operands as given.
    public List<Object> values() {
        return values;
    }

    /// Those that are tensors, in order.
    public List<Tensor> tensors() {
        return values.stream()
                .filter(Operand.class::isInstance)
                .map(value -> Tensor.of((Operand) value))
                .toList();
    }

    /// The shape of each; a number's is that of a scalar.
    public List<Shape> shapes() {
        return values.stream().map(value -> Tensor.constant(value).shape()).toList();
    }

    /// The element type of each; a literal's is the one that it has on its own.
    public List<ElementType> types() {
        return values.stream().map(value -> Tensor.constant(value).type()).toList();
    }

    /// The type in which all meet; see [Promotion].
    public ElementType commonType() {
        ElementType common = null;
        var literals = new ArrayList<>();
        for (Object value : requireNotEmpty().values) {
            ElementType own = value instanceof Operand operand
                    ? operand.type()
                    : value instanceof NdArray array ? array.type() : null;
            if (own == null) {
                literals.add(value);
            } else {
                common = common == null ? own : Promotion.of(common, own);
            }
        }
        if (common == null) {
            return Literals.usualType(literals);
        }
        return literals.isEmpty() ? common : Promotion.withLiteral(common, Literals.usualType(literals));
    }

    /// All as tensors of the common type.
    public List<Tensor> promoted() {
        return promoted(UnaryOperator.identity());
    }

    /// All as tensors of the type that `rule` makes of the common one, such as `Promotion::fractional`.
    public List<Tensor> promoted(UnaryOperator<ElementType> rule) {
        ElementType type = rule.apply(commonType());
        var tensors = new ArrayList<Tensor>(values.size());
        for (Object value : values) {
            tensors.add(Tensor.constant(value, type));
        }
        return tensors;
    }

    /// Checks that there is at least one.
    public Operands requireNotEmpty() {
        Problem.require(!values.isEmpty(), "At least one operand is needed");
        return this;
    }

    /// Checks that none is a literal.
    public Operands requireAllTensors() {
        for (int i = 0; i < values.size(); i++) {
            Problem.require(values.get(i) instanceof Operand, "Operand %d must be a tensor, not %s", i, values.get(i));
        }
        return this;
    }

    /// Checks that all can have one shape.
    public Operands requireSameShape() {
        List<Shape> shapes = shapes();
        Shape common = Shape.UNKNOWN_RANK;
        for (Shape shape : shapes) {
            common = Problem.orFail(common.merge(shape), "The operands must have the same shape, not %s", shapes);
        }
        return this;
    }

    /// Checks that the tensors belong to one graph. Constants fit any.
    public Operands requireSameGraph() {
        List<String> graphs = tensors().stream()
                .map(tensor -> tensor.output().node().graph())
                .filter(Objects::nonNull)
                .distinct()
                .map(ModelBuilder::name)
                .toList();
        Problem.require(graphs.size() <= 1, "The operands belong to different graphs: %s", graphs);
        return this;
    }
}
