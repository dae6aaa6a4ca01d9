/// Branches, loops and state.
@NullMarked
package dev.ovdsl.ops.opset.control;

import org.jspecify.annotations.NullMarked;
