package dev.ovdsl.spark;

import com.google.common.base.Ascii;
import com.google.common.collect.Iterators;
import dev.ovdsl.ops.OvException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Collectors;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.jspecify.annotations.Nullable;

/// A task's work: runs a partition batch by batch, as its rows are asked for.
record PartitionRunner(Deployment deployment, Columns columns, TransformOptions options)
        implements MapPartitionsFunction<Row, Row> {
    /// A row on its way: its old values, then room for the new ones.
    private static final class Pending {
        final @Nullable Object[] values;
        final int firstNew;
        boolean dropped;

        Pending(Row row, int width) {
            values = new Object[width];
            firstNew = row.size();
            for (int column = 0; column < firstNew; column++) {
                values[column] = row.get(column);
            }
        }
    }

    @Override
    public Iterator<Row> call(Iterator<Row> rows) {
        if (!rows.hasNext()) {
            return Collections.emptyIterator();
        }
        Engine engine = deployment.engineFor(TaskContext.get());
        int size = options.batchSize > 0 ? options.batchSize : deployment.kind().batchSize();
        return Iterators.concat(Iterators.transform(batches(rows, size), batch -> complete(batch, engine)));
    }

    private Iterator<List<Pending>> batches(Iterator<Row> rows, int size) {
        return new Iterator<>() {
            @Override
            public boolean hasNext() {
                return rows.hasNext();
            }

            @Override
            public List<Pending> next() {
                var batch = new ArrayList<Pending>();
                while (batch.size() < size && rows.hasNext()) {
                    batch.add(new Pending(rows.next(), columns.schema().size()));
                }
                return batch;
            }
        };
    }

    private Iterator<Row> complete(List<Pending> batch, Engine engine) {
        List<Pending> given = batch.stream()
                .filter(row -> columns.inputs().stream().allMatch(column -> row.values[column] != null))
                .toList();
        if (!given.isEmpty()) {
            run(given, engine);
        }
        return batch.stream()
                .filter(row -> !row.dropped)
                .map(row -> RowFactory.create(row.values))
                .iterator();
    }

    /// A batch that fails is halved until the bad rows stand alone, so that they spoil no others.
    private void run(List<Pending> rows, Engine engine) {
        List<Object[]> results;
        try {
            results = engine.run(rows.stream().map(this::inputs).toList());
        } catch (OvException e) {
            if (rows.size() == 1) {
                reject(rows.getFirst(), e);
            } else {
                run(rows.subList(0, rows.size() / 2), engine);
                run(rows.subList(rows.size() / 2, rows.size()), engine);
            }
            return;
        }
        for (int index = 0; index < rows.size(); index++) {
            Pending row = rows.get(index);
            int column = row.firstNew;
            for (int output : columns.outputs()) {
                row.values[column++] = results.get(index)[output];
            }
        }
    }

    private Object[] inputs(Pending row) {
        return columns.inputs().stream().map(column -> row.values[column]).toArray();
    }

    private void reject(Pending row, OvException cause) {
        switch (options.badRows) {
            case PERMISSIVE -> row.values[row.values.length - 1] = cause.getMessage();
            case DROPMALFORMED -> row.dropped = true;
            case FAILFAST ->
                throw new OvException(
                        "%s, in the row [%s]. To go on past such rows, use badRows(PERMISSIVE)."
                                .formatted(cause.getMessage(), describe(row)),
                        cause);
        }
    }

    private static String describe(Pending row) {
        return Arrays.stream(row.values, 0, row.firstNew)
                .map(value -> Ascii.truncate(String.valueOf(value), 60, "..."))
                .collect(Collectors.joining(", "));
    }
}
