/// Passes that store a model's weights in fewer bits: see [Compression].
@NullMarked
package dev.ovdsl.ops.compress;

import org.jspecify.annotations.NullMarked;
