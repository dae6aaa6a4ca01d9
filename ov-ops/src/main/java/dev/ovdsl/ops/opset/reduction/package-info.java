/// Ops that combine or select elements along axes.
@NullMarked
package dev.ovdsl.ops.opset.reduction;

import org.jspecify.annotations.NullMarked;
