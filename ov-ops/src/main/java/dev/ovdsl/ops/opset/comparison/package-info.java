/// Elementwise comparisons and tests, which give booleans.
@NullMarked
package dev.ovdsl.ops.opset.comparison;

import org.jspecify.annotations.NullMarked;
