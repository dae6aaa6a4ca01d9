/// Factories, the decorators that wrap them, and the rules that turn Java values into constants.
@NullMarked
package dev.ovdsl.ops.call;

import org.jspecify.annotations.NullMarked;
