package dev.ovdsl.spark;

import com.google.errorprone.annotations.FormatMethod;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import java.io.Serializable;
import java.lang.reflect.Array;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.BooleanType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NullType;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StringType;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/// A port without its batch axis: what one row gives or gets, and the Spark types that match it.
final class RowPort implements Serializable {
    private static final long serialVersionUID = 1L;

    private final String name;
    private final ElementType type;
    private final String sizes;
    private transient volatile @Nullable Shape shape;

    /// `sizes` is the shape in the IR's spelling.
    RowPort(String name, ElementType type, String sizes) {
        this.name = name;
        this.type = type;
        this.sizes = sizes;
    }

    static RowPort of(Model.Port port) {
        Shape shape = port.shape();
        Problem.require(
                shape.hasRank() && shape.rank() > 0,
                "Every port needs a known rank and the batch as its first axis, but \"%s\" is %s",
                port.name(),
                shape);
        return new RowPort(
                port.name(), port.type(), shape.slice(1, shape.rank()).toIr());
    }

    String name() {
        return name;
    }

    ElementType type() {
        return type;
    }

    Shape shape() {
        Shape parsed = shape;
        if (parsed == null) {
            parsed = Shape.parse(sizes);
            shape = parsed;
        }
        return parsed;
    }

    @FormatMethod
    OvException refusal(String format, @Nullable Object... arguments) {
        return new OvException("Input \"" + name + "\" " + String.format(Locale.ROOT, format, arguments));
    }

    /// Refuses a column of which no row could feed this input.
    void check(StructField column) {
        int depth = 0;
        DataType element = column.dataType();
        for (; element instanceof ArrayType array; depth++) {
            element = array.elementType();
        }
        boolean elementFits = type == ElementType.STRING
                ? element instanceof StringType
                : element instanceof NumericType || element instanceof BooleanType;
        boolean flat = shape().isStatic() && (depth == 0 ? shape().elements().is(1) : depth == 1 && shape().rank() > 1);
        if (!(element instanceof NullType) && !(elementFits && (depth == shape().rank() || flat))) {
            throw refusal(
                    "needs a column like %s, but \"%s\" is %s",
                    columnType().simpleString(),
                    column.name(),
                    column.dataType().simpleString());
        }
    }

    /// The type of a column that holds this port's values exactly.
    DataType columnType() {
        DataType column = elements().type();
        for (int axis = 0; axis < shape().rank(); axis++) {
            column = DataTypes.createArrayType(column, false);
        }
        return column;
    }

    /// Each row of a batch, as a value of [#columnType].
    List<Object> split(NdArray batch) {
        long[] dims = batch.dims();
        Object flat = elements().read().apply(batch);
        return IntStream.range(0, (int) dims[0])
                .mapToObj(row -> dims.length == 1 ? Array.get(flat, row) : nest(flat, dims, 1, row))
                .toList();
    }

    /// The `index`th array along `axis`. The innermost ones are primitive, which Spark takes without boxing.
    private static Object nest(Object flat, long[] dims, int axis, int index) {
        int length = (int) dims[axis];
        if (axis < dims.length - 1) {
            return IntStream.range(0, length)
                    .mapToObj(part -> nest(flat, dims, axis + 1, index * length + part))
                    .toArray();
        }
        Object part = Array.newInstance(flat.getClass().getComponentType(), length);
        System.arraycopy(flat, index * length, part, 0, length);
        return part;
    }

    private record Elements(DataType type, Function<NdArray, Object> read) {}

    private Elements elements() {
        return switch (type) {
            case STRING -> new Elements(DataTypes.StringType, NdArray::toStringArray);
            case BOOLEAN -> new Elements(DataTypes.BooleanType, NdArray::toBooleanArray);
            case F64 -> new Elements(DataTypes.DoubleType, NdArray::toDoubleArray);
            case I64, U64, U32 -> new Elements(DataTypes.LongType, NdArray::toLongArray);
            default ->
                type.isFloat()
                        ? new Elements(DataTypes.FloatType, NdArray::toFloatArray)
                        : new Elements(DataTypes.IntegerType, NdArray::toIntArray);
        };
    }
}
