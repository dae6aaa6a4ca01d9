/// Changes of element type, and quantisation.
@NullMarked
package dev.ovdsl.ops.opset.conversion;

import org.jspecify.annotations.NullMarked;
