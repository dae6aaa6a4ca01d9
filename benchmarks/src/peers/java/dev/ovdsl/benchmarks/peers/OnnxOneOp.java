package dev.ovdsl.benchmarks.peers;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtSession;
import dev.ovdsl.benchmarks.Contender;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.NdArray;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.Callable;

/// Calls a one-op model on ONNX Runtime, array in and array out. Arguments: a file with `x`, and the model.
final class OnnxOneOp {
    private OnnxOneOp() {}

    static void main(String[] args) throws Exception {
        float[] x = Weights.open(Path.of(args[0])).array("x").toFloatArray();
        long[] shape = {1, x.length};
        var environment = OrtEnvironment.getEnvironment();
        environment.setTelemetry(false);
        var options = new OrtSession.SessionOptions();
        options.setIntraOpNumThreads(1);
        OrtSession session = environment.createSession(args[1], options);
        Callable<float[]> call = () -> {
            try (var input = OnnxTensor.createTensor(environment, FloatBuffer.wrap(x), shape);
                    var result = session.run(Map.of("x", input))) {
                return ((OnnxTensor) result.get(0)).getFloatBuffer().array();
            }
        };
        Contender.serve(Map.of("run", call), () -> Map.of("y", NdArray.of(call.call(), shape)));
    }
}
