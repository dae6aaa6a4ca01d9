/// Convolutions, plain and transposed, on data laid out as `[batch, channels, spatial axes...]`.
@NullMarked
package dev.ovdsl.ops.opset.convolution;

import org.jspecify.annotations.NullMarked;
