package dev.ovdsl.models.text;

import ai.djl.huggingface.tokenizers.Encoding;
import ai.djl.huggingface.tokenizers.HuggingFaceTokenizer;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/// A checkpoint's `tokenizer.json`, run by Hugging Face's own tokenizer library.
public final class Tokenizer implements AutoCloseable {
    static {
        // DJL would otherwise probe the cloud metadata address, and report its use.
        System.setProperty("OPT_OUT_TRACKING", "true");
        System.setProperty("ai.djl.offline", "true");
    }

    private final HuggingFaceTokenizer tokenizer;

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
        return Stream.of(tokenizer.batchEncode(texts)).map(Encoding::getIds).toList();
    }

    /// The text of token ids, without special tokens. Bytes that make no character become U+FFFD.
    public String decode(long... ids) {
        return tokenizer.decode(ids, true);
    }

    @Override
    public void close() {
        tokenizer.close();
    }
}
