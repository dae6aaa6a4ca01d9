/// Pre- and post-processing that becomes part of a model: see [Processing].
@NullMarked
package dev.ovdsl.dsl.process;

import org.jspecify.annotations.NullMarked;
