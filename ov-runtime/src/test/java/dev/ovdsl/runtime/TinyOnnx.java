package dev.ovdsl.runtime;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Bytes;

/// Writes an ONNX model small enough for every protobuf tag and length to be one byte.
final class TinyOnnx {
    static final int FLOAT = 1;
    static final int DOUBLE = 11;

    private TinyOnnx() {}

    /// y = Relu(x), on two elements.
    static byte[] relu(int elementType) {
        return model(elementType, message(1, text(1, "x"), text(2, "y"), text(4, "Relu")));
    }

    /// y = x + w, on two floats, with w in another file.
    static byte[] addFrom(String location) {
        byte[] place = message(13, text(1, "location"), text(2, location));
        byte[] weights = message(5, number(1, 2), number(2, FLOAT), text(8, "w"), place, number(14, 1));
        return model(FLOAT, message(1, text(1, "x"), text(1, "w"), text(2, "y"), text(4, "Add")), weights);
    }

    private static byte[] model(int elementType, byte[]... content) {
        byte[] shape = message(2, message(1, number(1, 2)));
        byte[] type = message(2, message(1, number(1, elementType), shape));
        byte[] graph = message(
                7,
                Bytes.concat(content),
                text(2, "g"),
                message(11, text(1, "x"), type),
                message(12, text(1, "y"), type));
        return Bytes.concat(number(1, 8), graph, message(8, number(2, 14)));
    }

    private static byte[] number(int field, int value) {
        return new byte[] {(byte) (field << 3), (byte) value};
    }

    private static byte[] text(int field, String text) {
        return message(field, text.getBytes(UTF_8));
    }

    private static byte[] message(int field, byte[]... parts) {
        byte[] content = Bytes.concat(parts);
        return Bytes.concat(new byte[] {(byte) (field << 3 | 2), (byte) content.length}, content);
    }
}
