/// Published models, built from their checkpoints with no Python.
@NullMarked
package dev.ovdsl.models;

import org.jspecify.annotations.NullMarked;
