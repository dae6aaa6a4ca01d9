/// Recurrent cells and layers, and the decoding of sequences.
@NullMarked
package dev.ovdsl.ops.opset.sequence;

import org.jspecify.annotations.NullMarked;
