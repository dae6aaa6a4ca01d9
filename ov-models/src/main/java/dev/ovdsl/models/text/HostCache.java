package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.InferRequest;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/// A context whose keys and values lie in our memory, for a model that [CachePorts#lift] made.
///
/// Two compiled forms can then share them: one reads prompts, and one reads a single token with nearly all of its
/// sizes fixed. The cache has room to spare, so that the other sizes seldom change.
final class HostCache implements Context {
    /// The room is a multiple of this many tokens.
    private static final int GROWTH = 64;

    /// The most tokens in one call. A piece does not attend to later ones, which halves a long prompt's attention.
    private static final int PIECE = 256;

    private final InferRequest many;
    private final InferRequest one;

    /// The heads of all layers' keys and values together.
    private final long rows;

    private final long heads;
    private final long features;

    /// `[rows, room, features]`.
    private final Block cache = new Block();

    /// `[rows, length - stored, features]`: what the last call gave. It is stored only once the text goes on.
    private final Block entries = new Block();

    private final Map<String, NdArray> past = new HashMap<>();
    private int room;
    private int stored;
    private int length;
    private boolean closed;

    /// Both forms of a model.
    record Compiled(CompiledModel many, CompiledModel one, Shape past, Shape entries) implements LanguageModel {
        static Compiled of(Model model, Function<Model, CompiledModel> compile) {
            var one = new Background<>(() -> compile.apply(CachePorts.forOneToken(model)));
            try {
                return new Compiled(
                        compile.apply(Projections.separate(model)),
                        one.get(),
                        model.input(CachePorts.past(0)).shape(),
                        model.output(CachePorts.ENTRIES).shape());
            } catch (RuntimeException failure) {
                one.discard(CompiledModel::close);
                throw failure;
            }
        }

        @Override
        public Context newContext() {
            return new HostCache(this);
        }

        @Override
        public void close() {
            many.close();
            one.close();
        }
    }

    private HostCache(Compiled model) {
        many = model.many().newRequest();
        one = model.one().newRequest();
        rows = model.entries().dim(1).value();
        heads = model.past().dim(1).value();
        features = model.past().dim(3).value();
        widen(0);
    }

    @Override
    public int bestPiece() {
        return PIECE;
    }

    @Override
    public synchronized void read(long[] tokens, NdArray logits) {
        if (closed) {
            throw new IllegalStateException("The stream is closed");
        }
        store();
        run(tokens, logits);
    }

    @Override
    public synchronized void close() {
        closed = true;
        many.close();
        one.close();
        cache.close();
        entries.close();
    }

    private void run(long[] tokens, NdArray logits) {
        Map<String, NdArray> inputs = Context.inputs(tokens, length);
        inputs.putAll(past);
        inputs.put(CachePorts.BIAS, bias(tokens.length));
        MemorySegment memory = entries.atLeast(bytes(rows * tokens.length));
        NdArray fresh = NdArray.wrap(F32, memory, 1, rows, tokens.length, features);
        (tokens.length == 1 ? one : many)
                .runInPlace(inputs, Map.of(LastLogits.LOGITS, logits, CachePorts.ENTRIES, fresh));
        length += tokens.length;
    }

    /// Hides the spare room from each new token, and the new tokens after it.
    private NdArray bias(int tokens) {
        int keys = room + tokens;
        float[] bias = new float[tokens * keys];
        for (int token = 0; token < tokens; token++) {
            int row = token * keys;
            Arrays.fill(bias, row + length, row + room, Float.NEGATIVE_INFINITY);
            Arrays.fill(bias, row + room + token + 1, row + keys, Float.NEGATIVE_INFINITY);
        }
        return NdArray.wrap(bias, 1, 1, tokens, keys);
    }

    private void store() {
        if (length > room) {
            widen((length / GROWTH + 1) * GROWTH);
        }
        int added = length - stored;
        for (long row = 0; row < rows; row++) {
            MemorySegment.copy(
                    entries.memory(), bytes(row * added), cache.memory(), bytes(row * room + stored), bytes(added));
        }
        stored = length;
    }

    /// Moves the rows apart, the last one first. What is left in the gaps is finite, and so can be hidden.
    private void widen(int newRoom) {
        MemorySegment memory = cache.atLeast(bytes(rows * newRoom));
        for (long row = rows - 1; row > 0; row--) {
            MemorySegment.copy(memory, bytes(row * room), memory, bytes(row * newRoom), bytes(stored));
        }
        room = newRoom;
        for (int part = 0; part < rows / heads; part++) {
            MemorySegment start = memory.asSlice(bytes(part * heads * room));
            past.put(CachePorts.past(part), NdArray.wrap(F32, start, 1, heads, room, features));
        }
    }

    private long bytes(long vectors) {
        return vectors * features * Float.BYTES;
    }
}
