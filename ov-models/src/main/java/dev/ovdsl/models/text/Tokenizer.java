package dev.ovdsl.models.text;

import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import ai.djl.huggingface.tokenizers.jni.TokenizersLibrary;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;

/// A checkpoint's `tokenizer.json`, run by Hugging Face's own tokenizer library.
public final class Tokenizer implements AutoCloseable {
    static {
        // DJL would otherwise probe the cloud metadata address, and report its use.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private final HuggingFaceTokenizer tokenizer;

    /// Closing frees native memory, so it waits for the calls under way.
    private final ReadWriteLock lock = new ReentrantReadWriteLock();

    private boolean closed;

    private Tokenizer(HuggingFaceTokenizer tokenizer) {
        this.tokenizer = tokenizer;
    }

    /// A tokenizer that cuts each text to `maxTokens`, special tokens included, and never pads.
    public static Tokenizer open(Checkpoint checkpoint, int maxTokens) {
        String limit = Integer.toString(maxTokens);
        return open(
                checkpoint,
                Map.of("padding", "false", "truncation", "true", "maxLength", limit, "modelMaxLength", limit));
    }

    /// A tokenizer that neither cuts nor pads.
    public static Tokenizer open(Checkpoint checkpoint) {
        return open(checkpoint, Map.of("padding", "false", "truncation", "false"));
    }

    private static Tokenizer open(Checkpoint checkpoint, Map<String, String> options) {
        Path file = checkpoint.require("tokenizer.json");
        try {
            return new Tokenizer(HuggingFaceTokenizer.newInstance(file, options));
        } catch (IOException | RuntimeException error) {
            throw new OvException("Cannot read the tokenizer " + file + ": " + error.getMessage(), error);
        }
    }

    /// The token ids of each text.
    public List<long[]> encode(List<String> texts) {
        checkTexts(texts);
        return whileOpen(() -> idsOf(texts.toArray(String[]::new)));
    }

    /// The text of token ids, without special tokens. Bytes that make no character become U+FFFD.
    public String decode(long... ids) {
        return whileOpen(() -> tokenizer.decode(ids, true));
    }

    @Override
    public void close() {
        lock.writeLock().lock();
        try {
            closed = true;
            tokenizer.close();
        } finally {
            lock.writeLock().unlock();
        }
    }

    static void checkTexts(List<String> texts) {
        int place = 0;
        for (String text : texts) {
            Problem.require(text != null, "Text %d is null", place++);
        }
    }

    /// DJL's own `batchEncode` also copies each token's text and span into Java, which takes longer than tokenising.
    private List<long[]> idsOf(String[] texts) {
        var ids = new ArrayList<long[]>(texts.length);
        for (long encoding : TokenizersLibrary.LIB.batchEncode(tokenizer.getHandle(), texts, true)) {
            ids.add(TokenizersLibrary.LIB.getTokenIds(encoding));
            TokenizersLibrary.LIB.deleteEncoding(encoding);
        }
        return ids;
    }

    private <T> T whileOpen(Supplier<T> call) {
        lock.readLock().lock();
        try {
            if (closed) {
                throw new IllegalStateException("The tokenizer is closed");
            }
            return call.get();
        } finally {
            lock.readLock().unlock();
        }
    }
}
