package dev.ovdsl.spark;

import java.util.List;

/// A compiled model that works on Spark's values. An executor's tasks use it at once.
interface Engine extends AutoCloseable {
    /// For each row's input values, which are not null, its output values. Both are in the order of the ports.
    ///
    /// @throws dev.ovdsl.ops.OvException if any row is bad
    List<Object[]> run(List<Object[]> rows);

    @Override
    void close();
}
