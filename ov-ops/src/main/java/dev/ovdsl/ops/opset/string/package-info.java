/// Conversions between string tensors and their bytes.
@NullMarked
package dev.ovdsl.ops.opset.string;

import org.jspecify.annotations.NullMarked;
