package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.models.Models;
import dev.ovdsl.models.architectures.Config;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.Core;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;

/// Turns texts into vectors with a sentence-transformers model. It tokenises, truncates and batches by itself.
///
///     try (var core = Core.create(); var embedder = Embedder.open(core, "sentence-transformers/all-MiniLM-L6-v2")) {
///         float[][] vectors = embedder.embed(List.of("a text", "another"));
///     }
public final class Embedder implements AutoCloseable {
    private static final String OUTPUT = "sentence_embedding";

    /// Padded tokens in one call. Larger batches fall out of the processor's caches.
    private static final int TOKENS_PER_BATCH = 1024;

    private final Tokenizer tokenizer;
    private final CompiledModel compiled;
    private final boolean lowerCase;

    private Embedder(Tokenizer tokenizer, CompiledModel compiled, boolean lowerCase) {
        this.tokenizer = tokenizer;
        this.compiled = compiled;
        this.lowerCase = lowerCase;
    }

    /// The model in a folder or under a Hugging Face name, on the CPU.
    public static Embedder open(Core core, String nameOrFolder) {
        Checkpoint checkpoint = Checkpoint.open(nameOrFolder);
        Model model = Models.load(checkpoint);
        if (model.outputs().stream().noneMatch(port -> port.name().equals(OUTPUT))) {
            throw new OvException(
                    checkpoint.name() + " is not a sentence-transformers model: it has no modules.json that pools");
        }
        Optional<Config> settings = checkpoint.find("sentence_bert_config.json").map(Config::read);
        int positions = (int) model.input("input_ids").shape().dim(1).max();
        int maxTokens = Math.min(
                positions,
                settings.map(given -> given.size("max_seq_length", positions)).orElse(positions));
        boolean lowerCase =
                settings.map(given -> given.flag("do_lower_case", false)).orElse(false);
        return new Embedder(Tokenizer.open(checkpoint, maxTokens), core.compile(model, "CPU"), lowerCase);
    }

    /// One vector for each text, in order.
    public float[][] embed(List<String> texts) {
        List<long[]> ids = tokenizer.encode(texts.stream()
                .map(text -> lowerCase ? text.toLowerCase(Locale.ROOT) : text)
                .toList());
        List<Integer> longestFirst = IntStream.range(0, ids.size())
                .boxed()
                .sorted(Comparator.comparingInt(text -> -ids.get(text).length))
                .toList();
        float[][] vectors = new float[texts.size()][];
        for (int start = 0; start < vectors.length; ) {
            int length = ids.get(longestFirst.get(start)).length;
            int end = Math.min(vectors.length, start + Math.max(1, TOKENS_PER_BATCH / length));
            NdArray found =
                    run(longestFirst.subList(start, end).stream().map(ids::get).toList(), length);
            for (int row = 0; start < end; row++) {
                vectors[longestFirst.get(start++)] = found.slice(row, row + 1).toFloatArray();
            }
        }
        return vectors;
    }

    @Override
    public void close() {
        compiled.close();
        tokenizer.close();
    }

    private NdArray run(List<long[]> texts, int length) {
        long[] ids = new long[texts.size() * length];
        long[] mask = new long[ids.length];
        for (int row = 0; row < texts.size(); row++) {
            System.arraycopy(texts.get(row), 0, ids, row * length, texts.get(row).length);
            Arrays.fill(mask, row * length, row * length + texts.get(row).length, 1);
        }
        return Objects.requireNonNull(compiled.run(Map.of(
                        "input_ids", NdArray.wrap(ids, texts.size(), length),
                        "attention_mask", NdArray.wrap(mask, texts.size(), length),
                        "token_type_ids", NdArray.allocate(I64, texts.size(), length)))
                .get(OUTPUT));
    }
}
