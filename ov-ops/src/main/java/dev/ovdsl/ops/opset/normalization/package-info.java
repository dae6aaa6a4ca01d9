/// Normalisation by batch, group, layer and neighbourhood.
@NullMarked
package dev.ovdsl.ops.opset.normalization;

import org.jspecify.annotations.NullMarked;
