/// Ops that pick, search or replace parts of tensors by index.
@NullMarked
package dev.ovdsl.ops.opset.indexing;

import org.jspecify.annotations.NullMarked;
