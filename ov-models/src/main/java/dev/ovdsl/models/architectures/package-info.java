/// The architectures, one file each, and what they are built from.
@NullMarked
package dev.ovdsl.models.architectures;

import org.jspecify.annotations.NullMarked;
