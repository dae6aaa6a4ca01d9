/// The second stage of an einx call: from expressions and shapes to axes with sizes. It builds no nodes.
@NullMarked
package dev.ovdsl.dsl.einx.solve;

import org.jspecify.annotations.NullMarked;
