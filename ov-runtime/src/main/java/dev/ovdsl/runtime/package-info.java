/// Compiles and runs models on OpenVINO, through its C API. Start with [dev.ovdsl.runtime.Core].
@NullMarked
package dev.ovdsl.runtime;

import org.jspecify.annotations.NullMarked;
