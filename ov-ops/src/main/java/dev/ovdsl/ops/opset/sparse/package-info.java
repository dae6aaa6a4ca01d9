/// Ops on bags of embeddings, segments and sparse tensors.
@NullMarked
package dev.ovdsl.ops.opset.sparse;

import org.jspecify.annotations.NullMarked;
