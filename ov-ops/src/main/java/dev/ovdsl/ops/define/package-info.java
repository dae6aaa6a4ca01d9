/// Declaring an op: the annotations for its record, and the bases of the code generated from it.
@NullMarked
package dev.ovdsl.ops.define;

import org.jspecify.annotations.NullMarked;
