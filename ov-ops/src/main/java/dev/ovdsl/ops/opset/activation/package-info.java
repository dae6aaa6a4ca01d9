/// Activation functions.
@NullMarked
package dev.ovdsl.ops.opset.activation;

import org.jspecify.annotations.NullMarked;
