/// Tensor operations written in the notation of einx. Start at [dev.ovdsl.dsl.einx.Einx].
@NullMarked
package dev.ovdsl.dsl.einx;

import org.jspecify.annotations.NullMarked;
