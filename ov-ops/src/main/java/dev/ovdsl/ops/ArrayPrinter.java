package dev.ovdsl.ops;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;

/// Prints an array as NumPy does: nested brackets, aligned columns, and `...` for the middle of a
/// large one.
final class ArrayPrinter {
    private static final int PRINTED_IN_FULL = 1000;
    private static final int EDGE = 3;
    private static final int LINE_WIDTH = 75;

    private final NdArray array;
    private final long[] dims;
    private final boolean shortened;
    private final List<String> cells = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private int width;
    private int printed;
    private int lineStart;

    private ArrayPrinter(NdArray array) {
        this.array = array;
        this.dims = array.dims();
        this.shortened = array.size() > PRINTED_IN_FULL;
    }

    static String print(NdArray array) {
        if (array.size() == 0) {
            return "[]";
        }
        var printer = new ArrayPrinter(array);
        printer.collect(0, 0);
        printer.append(0);
        return printer.text.toString();
    }

    /// One element of a numeric or boolean array, in the fewest digits that identify it.
    static String element(NdArray array, long index) {
        ElementType type = array.type();
        return switch (type) {
            case BOOLEAN -> Boolean.toString(array.getLong(index) != 0);
            case U64 -> Long.toUnsignedString(array.getLong(index));
            case F64 -> Double.toString(array.getDouble(index));
            case F16, BF16 -> shortest(SmallFloat.of(type), array.getDouble(index));
            default ->
                type.isFloat() ? Float.toString((float) array.getDouble(index)) : Long.toString(array.getLong(index));
        };
    }

    private static String shortest(SmallFloat format, double value) {
        boolean whole = value == Math.rint(value) && Math.abs(value) < 1e7;
        if (whole || !Double.isFinite(value)) {
            return Double.toString(value);
        }
        for (int digits = 1; ; digits++) {
            double rounded =
                    new BigDecimal(value).round(new MathContext(digits)).doubleValue();
            if (format.encode(rounded) == format.encode(value)) {
                return Double.toString(rounded);
            }
        }
    }

    private void collect(int axis, long index) {
        if (axis < dims.length) {
            for (long i = 0; i < dims[axis] && cells.size() < PRINTED_IN_FULL; i = next(axis, i)) {
                collect(axis + 1, index * dims[axis] + i);
            }
        } else if (array.type() == ElementType.STRING) {
            cells.add('"' + array.getString(index) + '"');
        } else {
            cells.add(element(array, index));
            width = Math.max(width, cells.getLast().length());
        }
    }

    private void append(int axis) {
        if (axis == dims.length) {
            String cell = cells.get(printed++);
            text.repeat(' ', Math.max(0, width - cell.length())).append(cell);
            return;
        }
        text.append('[');
        for (long i = 0; i < dims[axis]; i = next(axis, i)) {
            if (i > 0) {
                separate(axis);
            }
            if (printed == cells.size()) {
                text.append("...");
                break;
            }
            append(axis + 1);
            if (next(axis, i) > i + 1) {
                separate(axis);
                text.append("...");
            }
        }
        text.append(']');
    }

    private void separate(int axis) {
        int innerAxes = dims.length - 1 - axis;
        if (innerAxes == 0 && text.length() - lineStart + width + 1 < LINE_WIDTH) {
            text.append(' ');
        } else {
            lineStart = text.repeat('\n', Math.max(1, innerAxes)).length();
            text.repeat(' ', axis + 1);
        }
    }

    private long next(int axis, long i) {
        return shortened && i == EDGE - 1 ? Math.max(EDGE, dims[axis] - EDGE) : i + 1;
    }
}
