/// Tensors made from a few numbers: ranges, identity matrices, one-hot codes and random draws.
@NullMarked
package dev.ovdsl.ops.opset.generation;

import org.jspecify.annotations.NullMarked;
