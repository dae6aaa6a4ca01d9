/// Batch inference on Apache Spark. Start at [dev.ovdsl.spark.SparkModel].
@NullMarked
package dev.ovdsl.spark;

import org.jspecify.annotations.NullMarked;
