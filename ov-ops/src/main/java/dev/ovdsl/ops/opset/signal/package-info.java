/// Fourier transforms. A complex tensor has one more axis, the last, which holds the real and the imaginary part.
@NullMarked
package dev.ovdsl.ops.opset.signal;

import org.jspecify.annotations.NullMarked;
