/// Rewriting finished models: the [Rewriter], and the [Passes] that are built on it.
@NullMarked
package dev.ovdsl.ops.pass;

import org.jspecify.annotations.NullMarked;
