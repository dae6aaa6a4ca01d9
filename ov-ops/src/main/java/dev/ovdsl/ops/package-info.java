/// Element types, shapes, arrays and the graph: the values that everything else is built from.
@NullMarked
package dev.ovdsl.ops;

import org.jspecify.annotations.NullMarked;
