package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.models.Models;
import dev.ovdsl.models.architectures.Config;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.CompileOptions;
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
    /// What is read of a checkpoint besides the model: the tokenizer and, if there are any, its limits.
    public static final List<String> FILES = List.of("tokenizer.json", "sentence_bert_config.json");

    private static final String OUTPUT = "sentence_embedding";

    /// Padded tokens in one call. Larger batches fall out of the processor's caches.
    private static final int TOKENS_PER_BATCH = 2048;

    private final Tokenizer tokenizer;
    private final CompiledModel compiled;
    private final Shape inputShape;
    private final boolean lowerCase;

    private Embedder(Tokenizer tokenizer, CompiledModel compiled, Shape inputShape, boolean lowerCase) {
        this.tokenizer = tokenizer;
        this.compiled = compiled;
        this.inputShape = inputShape;
        this.lowerCase = lowerCase;
    }

    /// The model under a Hugging Face name, or in a folder with a checkpoint or an export, on the CPU.
    public static Embedder open(Core core, String nameOrFolder) {
        return open(core, nameOrFolder, "CPU", CompileOptions.DEFAULT);
    }

    /// Like [#open(Core, String)], on any device and with options.
    public static Embedder open(Core core, String nameOrFolder, String device, CompileOptions options) {
        Checkpoint checkpoint = Checkpoint.open(nameOrFolder);
        return open(core, load(checkpoint), checkpoint, device, options);
    }

    /// The model of a checkpoint or an export, once it is known to give sentence vectors.
    public static Model load(Checkpoint checkpoint) {
        Model model = checkpoint.export().map(Ir::read).orElseGet(() -> Models.load(checkpoint));
        return requireVectors(model, checkpoint);
    }

    /// A ready model, such as a compressed one. Of `checkpoint` only the [#FILES] are read.
    public static Embedder open(Core core, Model model, Checkpoint checkpoint, String device, CompileOptions options) {
        Shape ids = requireVectors(model, checkpoint).input("input_ids").shape();
        Optional<Config> settings = checkpoint.find("sentence_bert_config.json").map(Config::read);
        int positions = (int) Math.min(Integer.MAX_VALUE, ids.dim(1).max());
        int maxTokens = Math.min(
                positions,
                settings.map(given -> given.size("max_seq_length", positions)).orElse(positions));
        boolean lowerCase =
                settings.map(given -> given.flag("do_lower_case", false)).orElse(false);
        return new Embedder(
                Tokenizer.open(checkpoint, maxTokens), core.compile(model, device, options), ids, lowerCase);
    }

    private static Model requireVectors(Model model, Checkpoint checkpoint) {
        if (model.outputs().stream().noneMatch(port -> port.name().equals(OUTPUT))) {
            throw new OvException(
                    checkpoint.name() + " is not a sentence-transformers model: it has no modules.json that pools");
        }
        return model;
    }

    /// One vector for each text, in order.
    public float[][] embed(List<String> texts) {
        Tokenizer.checkTexts(texts);
        List<long[]> ids = tokenizer.encode(texts.stream()
                .map(text -> lowerCase ? text.toLowerCase(Locale.ROOT) : text)
                .toList());
        List<Integer> longestFirst = IntStream.range(0, ids.size())
                .boxed()
                .sorted(Comparator.comparingInt(text -> -ids.get(text).length))
                .toList();
        float[][] vectors = new float[texts.size()][];
        for (int start = 0; start < vectors.length; ) {
            int length = fit(ids.get(longestFirst.get(start)).length, 1);
            int end = Math.min(vectors.length, start + fit(TOKENS_PER_BATCH / length, 0));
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

    /// The nearest size that the model takes on an axis. An export may have fixed sizes.
    private int fit(int size, int axis) {
        Dim allowed = inputShape.dim(axis);
        return (int) Math.clamp(Math.max(1, size), allowed.min(), allowed.max());
    }

    private NdArray run(List<long[]> texts, int length) {
        int rows = fit(texts.size(), 0);
        long[] ids = new long[rows * length];
        long[] mask = new long[ids.length];
        for (int row = 0; row < texts.size(); row++) {
            System.arraycopy(texts.get(row), 0, ids, row * length, texts.get(row).length);
            Arrays.fill(mask, row * length, row * length + texts.get(row).length, 1);
        }
        return Objects.requireNonNull(compiled.run(Map.of(
                        "input_ids", NdArray.wrap(ids, rows, length),
                        "attention_mask", NdArray.wrap(mask, rows, length),
                        "token_type_ids", NdArray.allocate(I64, rows, length)))
                .get(OUTPUT));
    }
}
