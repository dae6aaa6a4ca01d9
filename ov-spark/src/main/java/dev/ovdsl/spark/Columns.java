package dev.ovdsl.spark;

import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Suggestions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/// A model's ports, bound to a DataFrame.
///
/// @param inputs the column that feeds each input
/// @param outputs the output that fills each new column
/// @param schema the result's columns: the old ones, the outputs and perhaps the error
record Columns(List<Integer> inputs, List<Integer> outputs, StructType schema) implements Serializable {
    static Columns bind(Kind kind, StructType given, TransformOptions options) {
        requirePorts("input", options.inputs, kind.inputs());
        requirePorts("output", options.outputs, kind.outputs());
        var inputs = new ArrayList<Integer>();
        for (RowPort port : kind.inputs()) {
            int column = find(given, options.inputs.getOrDefault(port.name(), port.name()), port);
            port.check(given.fields()[column]);
            inputs.add(column);
        }
        var outputs = new ArrayList<Integer>();
        StructType schema = given;
        for (int index = 0; index < kind.outputs().size(); index++) {
            RowPort port = kind.outputs().get(index);
            String column = options.outputs.isEmpty() ? port.name() : options.outputs.get(port.name());
            if (column != null) {
                schema = add(schema, column, port.columnType(), "output(\"" + port.name() + "\", column)");
                outputs.add(index);
            }
        }
        if (options.badRows == BadRows.PERMISSIVE) {
            schema = add(schema, options.errorColumn, DataTypes.StringType, "errorColumn(column)");
        }
        return new Columns(inputs, outputs, schema);
    }

    private static void requirePorts(String side, Map<String, String> columns, List<RowPort> ports) {
        List<String> names = ports.stream().map(RowPort::name).toList();
        for (String name : columns.keySet()) {
            Problem.require(names.contains(name), "The model has no %s \"%s\"; it has %s", side, name, names);
        }
    }

    /// As in Spark, case does not matter, unless it tells two columns apart.
    private static int find(StructType schema, String name, RowPort port) {
        List<Integer> exact = matching(schema, name::equals);
        List<Integer> found = exact.isEmpty() ? matching(schema, name::equalsIgnoreCase) : exact;
        if (found.size() != 1) {
            List<String> names = List.of(schema.fieldNames());
            throw port.refusal(
                    "needs one column \"%s\", but there are %d among %s.%s Choose one with input(\"%s\", column).",
                    name, found.size(), names, found.isEmpty() ? Suggestions.didYouMean(name, names) : "", port.name());
        }
        return found.getFirst();
    }

    private static StructType add(StructType schema, String name, DataType type, String option) {
        Problem.require(
                matching(schema, name::equalsIgnoreCase).isEmpty(),
                "There already is a column \"%s\". Choose another name with %s.",
                name,
                option);
        return schema.add(name, type, true);
    }

    private static List<Integer> matching(StructType schema, Predicate<String> name) {
        return IntStream.range(0, schema.size())
                .filter(column -> name.test(schema.fields()[column].name()))
                .boxed()
                .toList();
    }
}
