/// Our side of each benchmark. `benchmarks/run` starts each class here as a process of its own.
@NullMarked
package dev.ovdsl.benchmarks;

import org.jspecify.annotations.NullMarked;
