package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.conversion.Convert;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Identity;
import dev.ovdsl.ops.opset.shape.Reshape;
import dev.ovdsl.ops.opset.shape.Squeeze;
import dev.ovdsl.ops.opset.shape.Transpose;
import dev.ovdsl.ops.opset.shape.Unsqueeze;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A weight as a matrix of floats, read where its constants lie, however they are cast, turned or joined on the way.
/// Two are equal if they are made alike of equal arrays.
public record WeightMatrix(long rows, int columns, List<Part> parts) {
    /// The most steps between a constant and its user.
    private static final int MAX_STEPS = 8;

    /// A two-dimensional array, perhaps transposed, whose first element lies at `row` and `column` of the matrix.
    public record Part(NdArray array, boolean transposed, long row, long column) {
        private long rows() {
            return array.dims()[transposed ? 1 : 0];
        }

        private int columns() {
            return (int) array.dims()[transposed ? 0 : 1];
        }
    }

    /// Copies the parts.
    public WeightMatrix {
        parts = List.copyOf(parts);
    }

    /// The elements of `array` in rows of this length.
    static WeightMatrix of(NdArray array, int columns) {
        boolean wholeRows = array.parts().stream().allMatch(piece -> piece.size() % columns == 0);
        var parts = new ArrayList<Part>();
        long row = 0;
        for (NdArray piece : wholeRows ? array.parts() : List.of(array)) {
            parts.add(new Part(piece.reshape(piece.size() / columns, columns), false, row, 0));
            row += piece.size() / columns;
        }
        return new WeightMatrix(row, columns, parts);
    }

    /// The elements of `value` in rows of this length; null unless they are float constants.
    static @Nullable WeightMatrix of(Output value, long columns) {
        return of(value, columns, MAX_STEPS);
    }

    private static @Nullable WeightMatrix of(Output value, long columns, int steps) {
        if (steps == 0
                || columns < 1
                || columns > Integer.MAX_VALUE
                || !value.type().isFloat()
                || value.type().bits() < Short.SIZE) {
            return null;
        }
        boolean asIs = value.shape().isStatic()
                && value.shape().rank() == 2
                && value.shape().dim(1).is(columns);
        return switch (value.node().op()) {
            case Constant(NdArray array) -> of(array, (int) columns);
            case Convert _, Identity _, Reshape _, Squeeze _, Unsqueeze _ ->
                of(value.node().inputs().getFirst(), columns, steps - 1);
            case Transpose(Output data, Output order)
            when asIs && Arrays.equals(order.longs(), new long[] {1, 0}) -> {
                WeightMatrix turned = of(data, value.shape().dim(0).value(), steps - 1);
                yield turned == null ? null : turned.transposed();
            }
            case Concat concat when asIs -> joined(concat, value.shape().toLongArray(), steps - 1);
            default -> null;
        };
    }

    /// The number of elements.
    public long size() {
        return rows * columns;
    }

    /// Fills `target` with `count` rows from `first` on. Pages of a file that were read for it do not stay resident.
    public void read(long first, int count, float[] target) {
        for (Part part : parts) {
            long from = Math.max(first, part.row) - part.row;
            int taken = (int) Math.max(0, Math.min(first + count - part.row, part.rows()) - from);
            if (taken > 0) {
                int offset = (int) ((part.row + from - first) * columns + part.column);
                if (part.transposed) {
                    readColumns(part, from, taken, target, offset);
                } else {
                    readRows(part.array.slice(from, from + taken), part.columns(), target, offset);
                }
            }
        }
    }

    WeightMatrix transposed() {
        List<Part> turned = parts.stream()
                .map(part -> new Part(part.array, !part.transposed, part.column, part.row))
                .toList();
        return new WeightMatrix(columns, Math.toIntExact(rows), turned);
    }

    private void readRows(NdArray source, int width, float[] target, int offset) {
        if (width == columns) {
            source.copyTo(0, (int) source.size(), target, offset);
        } else {
            for (int row = 0; row < source.size() / width; row++) {
                source.copyTo((long) row * width, width, target, offset + row * columns);
            }
        }
        release(source);
    }

    private void readColumns(Part part, long from, int count, float[] target, int offset) {
        var run = new float[count];
        long stride = part.rows();
        for (int column = 0, width = part.columns(); column < width; column++) {
            part.array.copyTo(column * stride + from, count, run, 0);
            for (int i = 0; i < count; i++) {
                target[offset + i * columns + column] = run[i];
            }
        }
        if (from + count == stride) {
            release(part.array);
        }
    }

    private static void release(NdArray array) {
        if (array.region().isPresent()) {
            array.bytes().unload();
        }
    }

    private static @Nullable WeightMatrix joined(Concat concat, long[] shape, int steps) {
        boolean stacked = Math.floorMod(concat.axis(), 2) == 0;
        var parts = new ArrayList<Part>();
        long start = 0;
        for (Output input : concat.inputs()) {
            WeightMatrix piece =
                    input.shape().isStatic() ? of(input, input.shape().dim(1).value(), steps) : null;
            if (piece == null) {
                return null;
            }
            for (Part part : piece.parts) {
                parts.add(new Part(
                        part.array,
                        part.transposed,
                        part.row + (stacked ? start : 0),
                        part.column + (stacked ? 0 : start)));
            }
            start += stacked ? piece.rows : piece.columns;
        }
        return new WeightMatrix(shape[0], (int) shape[1], parts);
    }
}
