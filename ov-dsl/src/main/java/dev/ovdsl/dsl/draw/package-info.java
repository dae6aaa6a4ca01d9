/// Draws models, for Graphviz or as a page for a browser; see [dev.ovdsl.dsl.draw.Drawing].
@NullMarked
package dev.ovdsl.dsl.draw;

import org.jspecify.annotations.NullMarked;
