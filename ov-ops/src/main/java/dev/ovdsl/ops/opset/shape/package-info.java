/// Ops that rearrange, join, split or measure tensors.
@NullMarked
package dev.ovdsl.ops.opset.shape;

import org.jspecify.annotations.NullMarked;
