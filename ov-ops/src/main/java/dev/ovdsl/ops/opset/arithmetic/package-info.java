/// Elementwise arithmetic and mathematical functions.
@NullMarked
package dev.ovdsl.ops.opset.arithmetic;

import org.jspecify.annotations.NullMarked;
