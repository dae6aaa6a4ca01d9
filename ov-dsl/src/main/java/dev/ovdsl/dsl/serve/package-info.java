/// Publishes models into the repositories of inference servers; see [dev.ovdsl.dsl.serve.Server].
@NullMarked
package dev.ovdsl.dsl.serve;

import org.jspecify.annotations.NullMarked;
