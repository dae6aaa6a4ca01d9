package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.edit.Editor;
import dev.ovdsl.ops.opset.matrix.MatMul;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.InferRequest;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// One text being continued: its cache, and the memory that the device reads and writes in place.
final class NextToken implements AutoCloseable {
    private static final String LOGITS = "logits";
    private static final String LIKELIEST = "likeliest";
    private static final List<String> INPUTS = List.of("input_ids", "attention_mask", "position_ids", "beam_idx");

    private final Arena arena = Arena.ofAuto();
    private final NdArray beam = buffer(I32, 1);
    private final NdArray likeliest = buffer(I64, 1);
    private final NdArray logits;
    private final InferRequest request;
    private final @Nullable Sampler sampler;
    private NdArray ids = buffer(I64, 0);
    private NdArray positions = ids;
    private NdArray ones = ids;
    private int length;

    /// For a compiled model that [#prepare] made.
    NextToken(CompiledModel model, int vocabulary, Decoding decoding) {
        this.logits = buffer(F32, 1, vocabulary);
        this.sampler = decoding.temperature() == 0 ? null : new Sampler(decoding, vocabulary);
        this.request = model.newRequest();
    }

    /// `model` with logits for the last position alone, and with the likeliest token found on the device.
    static Model prepare(Model model) {
        List<String> inputs = model.inputs().stream().map(Model.Port::name).toList();
        Problem.require(
                Set.copyOf(inputs).equals(Set.copyOf(INPUTS)) && !model.sinks().isEmpty(),
                "%s is not a language model with a cache: its inputs are %s, not %s with state",
                model.name(),
                inputs,
                INPUTS);
        Editor editor = Editor.of(model);
        Output all = model.output(LOGITS).value();
        if (all.node().op() instanceof MatMul head && !head.transposeA()) {
            editor.replace(head.a(), states -> Tensor.of(states).get(":, -1:"));
        }
        Tensor last = Tensor.of(editor.value(all)).gather(-1, 1).cast(F32);
        return editor.changeOutput(LOGITS, _ -> last)
                .addOutput(LIKELIEST, last.argMax(-1))
                .build();
    }

    /// Reads more of the text, and chooses the token that follows.
    long after(long... tokens) {
        int end = length + tokens.length;
        if (end > ones.size()) {
            grow(2L * end);
        }
        MemorySegment.copy(tokens, 0, ids.bytes(), ValueLayout.JAVA_LONG, 0, tokens.length);
        request.runInPlace(
                Map.of(
                        "input_ids", row(ids, 0, tokens.length),
                        "attention_mask", row(ones, 0, end),
                        "position_ids", row(positions, length, end),
                        "beam_idx", beam),
                Map.of(LOGITS, logits, LIKELIEST, likeliest));
        length = end;
        return sampler == null ? likeliest.getLong(0) : sampler.draw(logits.bytes(), (int) likeliest.getLong(0));
    }

    @Override
    public void close() {
        request.close();
    }

    private void grow(long capacity) {
        ids = buffer(I64, capacity);
        positions = buffer(I64, capacity);
        ones = buffer(I64, capacity);
        for (long i = 0; i < capacity; i++) {
            positions.bytes().setAtIndex(ValueLayout.JAVA_LONG, i, i);
            ones.bytes().setAtIndex(ValueLayout.JAVA_LONG, i, 1);
        }
    }

    private NdArray buffer(ElementType type, long... shape) {
        return NdArray.wrap(
                type, arena.allocate(type.byteSize(Shape.of(shape).elements().value()), 64), shape);
    }

    private static NdArray row(NdArray vector, long from, long to) {
        return vector.slice(from, to).reshape(1, to - from);
    }
}
