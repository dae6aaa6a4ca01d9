/// Finds OpenVINO's libraries, in the natives jar or in a system install, and loads them.
@NullMarked
package dev.ovdsl.runtime.loader;

import org.jspecify.annotations.NullMarked;
