/// The first stage of an einx call: from the text of a pattern to one expression a tensor.
@NullMarked
package dev.ovdsl.dsl.einx.parse;

import org.jspecify.annotations.NullMarked;
