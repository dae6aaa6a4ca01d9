package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/// A context whose keys and values lie in our memory, where both forms of a [HostModel] can read them. The cache has
/// room to spare, so that its size seldom changes.
final class HostCache implements Context {
    /// The room is a multiple of this many tokens.
    private static final int GROWTH = 64;

    /// The most tokens in one call. A piece does not attend to later ones, which halves a long prompt's attention.
    private static final int PIECE = 256;

    private final HostModel.Workspace work;
    private final Consumer<HostModel.Workspace> done;

    /// The heads of all layers' keys and values together.
    private final long rows;

    private final long heads;
    private final long features;

    /// `[rows, room, features]`.
    private final Block cache;

    /// `[rows, length - stored, features]`: what the last call gave. It is stored only once the text goes on.
    private final Block entries;

    private final Map<String, NdArray> past = new HashMap<>();
    private int room;
    private int stored;
    private int length;
    private boolean failed;
    private boolean closed;

    /// `done` gets the workspace back, unless a call failed in it.
    HostCache(HostModel.Workspace work, Shape past, Shape entries, Consumer<HostModel.Workspace> done) {
        this.work = work;
        this.done = done;
        this.cache = work.cache();
        this.entries = work.entries();
        rows = entries.dim(1).value();
        heads = past.dim(1).value();
        features = past.dim(3).value();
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
        failed = true;
        store();
        run(tokens, logits);
        failed = false;
    }

    @Override
    public synchronized void close() {
        if (failed) {
            work.close();
        } else if (!closed) {
            done.accept(work);
        }
        closed = true;
    }

    private void run(long[] tokens, NdArray logits) {
        Map<String, NdArray> inputs = Context.inputs(tokens, length);
        inputs.putAll(past);
        inputs.put(CachePorts.BIAS, bias(tokens.length));
        MemorySegment memory = entries.atLeast(bytes(rows * tokens.length));
        NdArray fresh = NdArray.wrap(F32, memory, 1, rows, tokens.length, features);
        (tokens.length == 1 ? work.one() : work.many())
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
