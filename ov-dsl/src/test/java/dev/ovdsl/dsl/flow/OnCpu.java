package dev.ovdsl.dsl.flow;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.runtime.InferRequest;
import java.util.Map;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;

/// A graph, and one request that runs it, so that a test sees what an earlier call left behind.
abstract class OnCpu {
    final Graph g = new Graph("test");
    private final Core core = Core.create();
    private InferRequest request;

    @AfterEach
    void close() {
        core.close();
    }

    InferRequest start(Model model) {
        request = core.compile(model, "CPU").newRequest();
        return request;
    }

    Map<String, NdArray> run(Map<String, NdArray> inputs) {
        return (request == null ? start(g.build()) : request).run(inputs);
    }

    /// The output `y` for the input `x`.
    float[] y(NdArray x) {
        return run(Map.of("x", x)).get("y").toFloatArray();
    }

    static NdArray vector(float... values) {
        return NdArray.of(values, values.length);
    }

    static NdArray number(int value) {
        return NdArray.of(new int[] {value});
    }

    static void refuses(ThrowingCallable call, String message) {
        assertThatThrownBy(call).isInstanceOf(OvException.class).hasMessageContaining(message);
    }
}
