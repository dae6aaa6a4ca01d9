package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.Operands;
import dev.ovdsl.dsl.Promotion;
import dev.ovdsl.dsl.TensorReductions;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.ops.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/// `dot`, two operands at a time.
final class Contraction {
    /// What a size that is not static is taken for when choosing the order.
    private static final double GUESSED_SIZE = 256;

    private Contraction() {}

    static View dot(List<View> operands, Layout output) {
        ElementType type = commonType(operands);
        var rest = new ArrayList<View>();
        operands.forEach(operand -> rest.add(operand.map(tensor -> tensor.cast(type))));
        while (rest.size() > 2) {
            contractCheapest(rest, output);
        }
        return contract(rest.get(0), rest.get(1), output);
    }

    static ElementType commonType(List<View> operands) {
        return Promotion.numeric(
                Operands.of(operands.stream().map(View::tensor).toList()).commonType());
    }

    /// Takes the pair with the smallest result, and one that sums nothing only if there is no other.
    private static void contractCheapest(List<View> rest, Layout output) {
        int left = 0;
        int right = 1;
        double least = Double.POSITIVE_INFINITY;
        for (int i = 0; i < rest.size(); i++) {
            for (int j = i + 1; j < rest.size(); j++) {
                double elements =
                        resultElements(rest.get(i).layout(), rest.get(j).layout());
                if (elements < least) {
                    least = elements;
                    left = i;
                    right = j;
                }
            }
        }
        View second = rest.remove(right);
        rest.set(left, contract(rest.get(left), second, output));
    }

    private static double resultElements(Layout a, Layout b) {
        List<Axis> summed = a.axes(axis -> axis.bracketed() && b.has(axis));
        return summed.isEmpty()
                ? Double.MAX_VALUE
                : elements(a.axes(axis -> !summed.contains(axis))) * elements(b.axes(axis -> !a.has(axis)));
    }

    private static double elements(List<Axis> axes) {
        double elements = 1;
        for (Axis axis : axes) {
            elements *= axis.size().isStatic() ? (double) axis.size().dim().value() : GUESSED_SIZE;
        }
        return elements;
    }

    private static View contract(View a, View b, Layout wanted) {
        Predicate<Axis> summed =
                axis -> axis.bracketed() && a.layout().has(axis) && b.layout().has(axis);
        boolean sums = !a.layout().axes(summed).isEmpty();
        boolean empty = a.tensor().shape().isEmpty() || b.tensor().shape().isEmpty();
        // The CPU's MatMul is not exact for integers, does not compile for empty operands, and gains nothing where each
        // product is of two vectors.
        if (sums && !empty && a.tensor().type().isFloat() && !isBatchOfVectors(a.layout(), b.layout())) {
            return MatrixProduct.best(a, b, wanted).build();
        }
        View product =
                Elementwise.apply(List.of(a, b), wanted, pair -> pair.get(0).mul(pair.get(1)));
        return product.layout().axes(summed).isEmpty()
                ? product
                : new Reduced(product, summed).by(TensorReductions::sum, wanted);
    }

    private static boolean isBatchOfVectors(Layout a, Layout b) {
        return a.axes(axis -> !b.has(axis)).isEmpty()
                && b.axes(axis -> !a.has(axis)).isEmpty()
                && !a.axes(axis -> !axis.bracketed()).isEmpty();
    }
}
