/// A Spark job to read, and to submit as it is.
@NullMarked
package dev.ovdsl.spark.example;

import org.jspecify.annotations.NullMarked;
