/// Neural network layers. Each is a function of its input and of a prefixed [dev.ovdsl.dsl.Weights] source, which it
/// asks for weights under PyTorch's names and layouts.
@NullMarked
package dev.ovdsl.dsl.layers;

import org.jspecify.annotations.NullMarked;
