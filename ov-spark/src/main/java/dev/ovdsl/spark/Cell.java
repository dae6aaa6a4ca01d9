package dev.ovdsl.spark;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.collection.Seq;
import scala.jdk.javaapi.CollectionConverters;

/// One row's value for one input: a scalar or nested arrays, as a shape and the elements in row-major order.
record Cell(Shape shape, List<?> elements) {
    static Cell read(Object value, RowPort port) {
        var sizes = new ArrayList<Integer>();
        List<?> level = List.of(value);
        while (!level.isEmpty() && level.getFirst() instanceof Seq<?> first) {
            var next = new ArrayList<@Nullable Object>();
            for (Object part : level) {
                var array = (Seq<?>) part;
                if (array.size() != first.size()) {
                    throw port.refusal("has arrays of %d and %d elements side by side", first.size(), array.size());
                }
                next.addAll(CollectionConverters.asJava(array));
            }
            if (next.contains(null)) {
                throw port.refusal("has a null element");
            }
            sizes.add(first.size());
            level = next;
        }
        return new Cell(fit(Shape.of(sizes), port), level);
    }

    private static Shape fit(Shape found, RowPort port) {
        Shape wanted = port.shape();
        if (found.rank() <= 1 && wanted.isStatic() && found.elements().sameAs(wanted.elements())) {
            return wanted;
        }
        // An empty array does not show its inner sizes.
        Shape whole = found;
        for (int axis = found.rank(); found.isEmpty() && axis < wanted.rank(); axis++) {
            whole = whole.concat(Shape.ofSizes(wanted.dim(axis).min()));
        }
        if (wanted.merge(whole) == null) {
            throw port.refusal("must be %s in each row, but is %s", wanted, found);
        }
        return whole;
    }

    /// Cells of one shape as a batch. A value that the port's type does not hold is refused.
    static NdArray stack(List<Cell> cells, RowPort port) {
        long[] shape =
                Shape.ofSizes(cells.size()).concat(cells.getFirst().shape).toLongArray();
        if (port.type() == ElementType.STRING) {
            return NdArray.of(
                    cells.stream()
                            .flatMap(cell -> cell.elements.stream())
                            .map(String.class::cast)
                            .toArray(String[]::new),
                    shape);
        }
        // A double loses no integer that a device can take.
        double[] numbers = new double
                [Math.multiplyExact(cells.size(), cells.getFirst().elements.size())];
        int next = 0;
        for (Cell cell : cells) {
            for (Object element : cell.elements) {
                numbers[next++] = element instanceof Number number ? number.doubleValue() : (Boolean) element ? 1 : 0;
            }
        }
        try {
            return NdArray.of(port.type(), numbers, shape);
        } catch (OvException e) {
            throw port.refusal("has a bad value: %s", e.getMessage());
        }
    }
}
