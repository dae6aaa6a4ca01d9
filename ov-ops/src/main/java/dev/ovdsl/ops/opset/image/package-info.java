/// Ops that resize, sample, cut up and recolour images.
@NullMarked
package dev.ovdsl.ops.opset.image;

import org.jspecify.annotations.NullMarked;
