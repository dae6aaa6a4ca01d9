/// Support for the `./ovdsl` script. The examples are in the package above.
@NullMarked
package dev.ovdsl.examples.launcher;

import org.jspecify.annotations.NullMarked;
