/// The build step that turns Intel's wheel into natives jars. None of this code is shipped.
@NullMarked
package dev.ovdsl.natives;

import org.jspecify.annotations.NullMarked;
