/// The fluent layer: a [dev.ovdsl.dsl.Graph] of [dev.ovdsl.dsl.Tensor]s with NumPy's meaning, and weights for it.
@NullMarked
package dev.ovdsl.dsl;

import org.jspecify.annotations.NullMarked;
