package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.I32;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.InferRequest;
import java.util.Arrays;
import java.util.Map;

/// A context whose keys and values are the model's own state.
final class DeviceCache implements Context {
    private final InferRequest request;
    private int length;

    /// A model with optimum-intel's ports.
    record Compiled(CompiledModel model) implements LanguageModel {
        @Override
        public Context newContext() {
            return new DeviceCache(model.newRequest());
        }

        @Override
        public void close() {
            model.close();
        }
    }

    private DeviceCache(InferRequest request) {
        this.request = request;
    }

    @Override
    public void read(long[] tokens, NdArray logits) {
        int end = length + tokens.length;
        long[] ones = new long[end];
        Arrays.fill(ones, 1);
        Map<String, NdArray> inputs = Context.inputs(tokens, length);
        inputs.put("attention_mask", NdArray.wrap(ones, 1, end));
        inputs.put("beam_idx", NdArray.allocate(I32, 1));
        request.runInPlace(inputs, Map.of(LastLogits.LOGITS, logits));
        length = end;
    }

    @Override
    public void close() {
        request.close();
    }
}
