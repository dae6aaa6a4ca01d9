/// Ops that sum up windows or regions of data laid out as `[batch, channels, spatial axes...]`.
@NullMarked
package dev.ovdsl.ops.opset.pooling;

import org.jspecify.annotations.NullMarked;
