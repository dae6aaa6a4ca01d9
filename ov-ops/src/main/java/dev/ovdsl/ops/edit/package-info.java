/// Looking into finished models and changing them. A model is immutable, so every edit gives a new one.
@NullMarked
package dev.ovdsl.ops.edit;

import org.jspecify.annotations.NullMarked;
