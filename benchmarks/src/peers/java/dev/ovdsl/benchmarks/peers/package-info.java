/// The peers that run in a JVM.
@NullMarked
package dev.ovdsl.benchmarks.peers;

import org.jspecify.annotations.NullMarked;
