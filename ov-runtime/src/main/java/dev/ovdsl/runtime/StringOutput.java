package dev.ovdsl.runtime;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/// Reads a string output. The C API shows only C++ objects, whose layout differs by platform, so a one-op model takes
/// them apart into offsets and bytes.
final class StringOutput implements AutoCloseable {
    private static final String UNPACK = """
            <net name="strings" version="11"><layers>
            <layer id="0" name="strings" type="Parameter" version="opset1"><data element_type="string" shape="SHAPE"/>
            <output><port id="0" precision="STRING" names="strings"/></output></layer>
            <layer id="1" name="unpack" type="StringTensorUnpack" version="opset15"><input><port id="0"/></input>
            <output><port id="1" precision="I32" names="begins"/><port id="2" precision="I32" names="ends"/>
            <port id="3" precision="U8" names="bytes"/></output></layer>
            <layer id="2" name="begins" type="Result" version="opset1"><input><port id="0"/></input></layer>
            <layer id="3" name="ends" type="Result" version="opset1"><input><port id="0"/></input></layer>
            <layer id="4" name="bytes" type="Result" version="opset1"><input><port id="0"/></input></layer>
            </layers><edges>
            <edge from-layer="0" from-port="0" to-layer="1" to-port="0"/>
            <edge from-layer="1" from-port="1" to-layer="2" to-port="0"/>
            <edge from-layer="1" from-port="2" to-layer="3" to-port="0"/>
            <edge from-layer="1" from-port="3" to-layer="4" to-port="0"/>
            </edges></net>
            """;

    private final NativeRequest unpack;
    private boolean closed;

    StringOutput(Handle.Use core, PortInfo port) {
        byte[] xml = UNPACK.replace("SHAPE", Shape.ofRank(port.shape().rank()).toIr())
                .getBytes(UTF_8);
        try (var model = NativeModel.read(core, xml, 0, _ -> {});
                var compiled = model.compile("CPU", Map.of())) {
            unpack =
                    new NativeRequest(compiled, 0, Inference.of(Target.CPU, compiled), model.inputs(), model.outputs());
        }
    }

    synchronized NdArray read(NativeRequest request, int index) {
        if (closed) {
            throw new IllegalStateException("The compiled model is closed");
        }
        long[] dims = request.outputDims(index);
        if (Arrays.stream(dims).anyMatch(size -> size == 0)) {
            return NdArray.of(new String[0], dims);
        }
        unpack.setInputTensor(0, request.outputTensor(index), dims);
        List.of(0, 1, 2).forEach(unpack::ownOutput);
        LastError.check(CApi.INFER_REQUEST_INFER, unpack::infer);
        int[] begins = unpack.output(0).toIntArray();
        int[] ends = unpack.output(1).toIntArray();
        byte[] bytes = unpack.output(2).bytes().toArray(JAVA_BYTE);
        var strings = new String[begins.length];
        Arrays.setAll(strings, i -> new String(bytes, begins[i], ends[i] - begins[i], UTF_8));
        return NdArray.of(strings, dims);
    }

    @Override
    public synchronized void close() {
        closed = true;
        unpack.close();
    }
}
