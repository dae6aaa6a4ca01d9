package dev.ovdsl.dsl.einx;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.CALLBACK;

import dev.ovdsl.dsl.Operands;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.lower.View;
import dev.ovdsl.dsl.einx.solve.Family;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.dsl.einx.solve.Solution;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Makes tensors of a call's operands: factories are called with their solved shapes, and literals take the type of the
/// tensors that they meet.
final class Inputs {
    private final List<Object> written = new ArrayList<>();
    private final List<Object> values = new ArrayList<>();

    Inputs(Invocation call) {
        for (int i = 0; i < call.operands().size(); i++) {
            values.add(call.operands().get(i) instanceof TensorFactory factory ? factory : call.tensor(i));
            written.add(call.operands().get(i));
        }
    }

    /// A tensor or a factory for each operand.
    List<Object> values() {
        return values;
    }

    List<View> views(Family family, Solution solution, UnaryOperator<ElementType> meeting) {
        List<Layout> layouts = solution.inputs();
        var tensors = new ArrayList<Tensor>();
        for (int i = 0; i < values.size(); i++) {
            if (values.get(i) instanceof TensorFactory factory) {
                Shape shape = layouts.get(i).shape();
                Object made = factory.create(shape);
                tensors.add(checked("the factory for operand " + (i + 1), made, shape));
                written.set(i, made);
            } else {
                tensors.add((Tensor) values.get(i));
            }
        }
        Operands.of(tensors).requireSameGraph();
        List<Integer> mixed = IntStream.range(0, values.size())
                .filter(i -> isMixed(family, i, solution))
                .boxed()
                .toList();
        List<Integer> literals = mixed.stream()
                .filter(i -> !(written.get(i) instanceof Operand || written.get(i) instanceof NdArray))
                .toList();
        if (!literals.isEmpty()) {
            ElementType type = meeting.apply(
                    Operands.of(mixed.stream().map(written::get).toList()).commonType());
            literals.forEach(i -> tensors.set(i, Tensor.constant(written.get(i), type)));
        }
        return IntStream.range(0, tensors.size())
                .mapToObj(i -> View.of(tensors.get(i), layouts.get(i)))
                .toList();
    }

    /// Whether the values of this operand are mixed with those of the others.
    private static boolean isMixed(Family family, int index, Solution solution) {
        return switch (family) {
            case ID -> solution.outputs().size() < solution.inputs().size();
            case TERNARY -> index > 0;
            default -> !family.isCoordinate(index, solution.inputs().size());
        };
    }

    /// What user code returned, which must be able to have the `expected` shape.
    static Tensor checked(String source, @Nullable Object returned, Shape expected) {
        if (returned == null) {
            throw CALLBACK.of(source + " returned null");
        }
        Tensor tensor;
        try {
            tensor = Tensor.constant(returned);
        } catch (OvException problem) {
            throw CALLBACK.of(source + " returned no tensor or literal: " + problem.getMessage());
        }
        if (!tensor.shape().hasRank() || tensor.shape().merge(expected) == null) {
            throw CALLBACK.of(source + " returned the shape " + tensor.shape() + " instead of " + expected);
        }
        return tensor;
    }
}
