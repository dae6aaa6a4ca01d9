package dev.ovdsl.ops.opset.string;

import static dev.ovdsl.ops.Accepts.STRING;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/// Joins strings into one vector of UTF-8 bytes, and tells where each begins and ends in it.
@Op(
        opset = 15,
        outputs = {"begins", "ends", "symbols"})
public record StringTensorUnpack(@In(STRING) Output data) implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        TensorType offsets = data.tensorType().with(ElementType.I32);
        return List.of(offsets, offsets, new TensorType(ElementType.U8, Shape.of(bytes())));
    }

    private Dim bytes() {
        NdArray constant = data.constant();
        if (constant == null) {
            return data.shape().elements().is(0) ? Dim.of(0) : Dim.UNKNOWN;
        }
        return Dim.of(Arrays.stream(constant.toStringArray())
                .mapToLong(text -> text.getBytes(StandardCharsets.UTF_8).length)
                .sum());
    }
}
