package dev.ovdsl.ops.opset.conversion;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// Casts each element to the type of another tensor.
///
/// @param like gives the type; its elements are not read
@Op(opset = 1)
public record ConvertLike(Output data, @In(variable = "") Output like) implements CastOp {
    @Override
    public ElementType destinationType() {
        return like.type();
    }
}
