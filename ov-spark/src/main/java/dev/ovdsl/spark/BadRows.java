package dev.ovdsl.spark;

/// What becomes of a row that the model cannot take. The names are those of Spark's readers.
public enum BadRows {
    /// The job fails, naming the row and the cause.
    FAILFAST,
    /// The row's outputs are null, and the column [TransformOptions#errorColumn] names the cause.
    PERMISSIVE,
    /// The row is left out.
    DROPMALFORMED
}
