/// Short programs to read first. `./ovdsl example NAME` runs one.
@NullMarked
package dev.ovdsl.examples;

import org.jspecify.annotations.NullMarked;
