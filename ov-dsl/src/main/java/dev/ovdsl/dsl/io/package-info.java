/// Files of arrays and settings: safetensors, NumPy's `.npy` and JSON.
@NullMarked
package dev.ovdsl.dsl.io;

import org.jspecify.annotations.NullMarked;
