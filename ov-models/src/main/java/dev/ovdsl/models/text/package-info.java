/// Text in, vectors or text out.
@NullMarked
package dev.ovdsl.models.text;

import org.jspecify.annotations.NullMarked;
