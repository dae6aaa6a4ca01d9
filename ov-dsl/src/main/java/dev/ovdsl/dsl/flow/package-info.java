/// Branches and loops that run inside the model, written as lambdas: see [Flow].
@NullMarked
package dev.ovdsl.dsl.flow;

import org.jspecify.annotations.NullMarked;
