/// Matrix products and attention.
@NullMarked
package dev.ovdsl.ops.opset.matrix;

import org.jspecify.annotations.NullMarked;
