package dev.ovdsl.models.text;

import com.google.common.collect.AbstractIterator;
import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.ovdsl.models.Models;
import dev.ovdsl.models.architectures.Config;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import java.util.List;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/// Continues a text with a language model, a token at a time. The prompt is taken as it is: no chat template is
/// applied.
///
///     try (var core = Core.create(); var generator = Generator.open(core, "openai-community/gpt2")) {
///         generator.stream("Once upon a time", Decoding.greedy(50)).forEach(System.out::print);
///     }
///
/// A text ends at an end-of-text token, at [Decoding#maxTokens], or when the model has no more positions. Each has a
/// cache of its own, so several threads may generate at once.
public final class Generator implements AutoCloseable {
    private final Checkpoint checkpoint;
    private final int vocabulary;
    private final long positions;
    private final int mostAtOnce;
    private final List<Long> start;
    private final List<Long> ends;
    private final LanguageModel compiled;
    private final Background<Tokenizer> tokenizer;
    private boolean closed;

    private Generator(Checkpoint checkpoint, Model model, Function<Model, LanguageModel> compile) {
        Model prepared = LastLogits.of(model);
        List<Config> settings = Stream.of("generation_config.json", "config.json")
                .flatMap(file -> checkpoint.find(file).stream())
                .map(Config::read)
                .toList();
        this.checkpoint = checkpoint;
        this.vocabulary = (int) model.output("logits").shape().dim(-1).value();
        this.positions = setting(settings, "max_position_embeddings").stream()
                .reduce(model.input("attention_mask").shape().dim(1).max(), Math::min);
        this.mostAtOnce =
                Ints.saturatedCast(model.input("input_ids").shape().dim(1).max());
        this.start = setting(settings, "bos_token_id");
        this.ends = setting(settings, "eos_token_id");
        this.tokenizer = new Background<>(() -> Tokenizer.open(checkpoint));
        try {
            this.compiled = compile.apply(prepared);
        } catch (RuntimeException failure) {
            tokenizer.discard(Tokenizer::close);
            throw failure;
        }
    }

    /// On the CPU, the model under a Hugging Face name, in a checkpoint's folder, or in the folder of an export.
    public static Generator open(Core core, String nameOrFolder) {
        return open(core, nameOrFolder, "CPU", CompileOptions.DEFAULT);
    }

    /// Like [#open(Core, String)], on any device and with options.
    public static Generator open(Core core, String nameOrFolder, String device, CompileOptions options) {
        Checkpoint checkpoint = Checkpoint.open(nameOrFolder);
        Model model = checkpoint.export().map(Ir::read).orElseGet(() -> Models.load(checkpoint));
        return open(core, model, checkpoint, device, options);
    }

    /// A ready model, such as a compressed one. Of `checkpoint` only the settings and the tokenizer are read.
    public static Generator open(Core core, Model model, Checkpoint checkpoint, String device, CompileOptions options) {
        Problem.require(
                core != null && model != null && checkpoint != null && device != null && options != null,
                "The core, the model, the checkpoint, the device and the options cannot be null");
        return new Generator(checkpoint, model, prepared -> LanguageModel.compile(core, prepared, device, options));
    }

    /// The text that follows `prompt`.
    public String generate(String prompt, Decoding decoding) {
        try (Stream<String> pieces = stream(prompt, decoding)) {
            return pieces.collect(Collectors.joining());
        }
    }

    /// The text that follows `prompt`, computed as it is read, in whole characters and without special tokens.
    public Stream<String> stream(String prompt, Decoding decoding) {
        Problem.require(prompt != null, "The prompt is null");
        long[] ids = tokenizer().encode(List.of(prompt)).getFirst();
        return Pieces.of(tokens(ids, decoding).filter(token -> !ends.contains(token)), ids, tokenizer());
    }

    /// The tokens that follow `prompt`, computed as they are read. An end-of-text token is the last of them.
    ///
    /// The cache is freed when the stream ends or is closed, or else by the garbage collector.
    public LongStream tokens(long[] prompt, Decoding decoding) {
        Problem.require(prompt != null && decoding != null, "The prompt and the decoding cannot be null");
        long[] ids = checked(prompt.length == 0 ? Longs.toArray(start) : prompt.clone());
        var next = new NextToken(compiled.newContext(), mostAtOnce, vocabulary, decoding);
        var tokens = new AbstractIterator<Long>() {
            private long[] unread = ids;
            private long left = Math.min(decoding.maxTokens(), positions - ids.length);

            @Override
            protected @Nullable Long computeNext() {
                if (left == 0) {
                    next.close();
                    return endOfData();
                }
                long token = next.after(unread);
                unread = new long[] {token};
                left = decoding.stopsAtEnd() && ends.contains(token) ? 0 : left - 1;
                return token;
            }
        };
        return StreamSupport.stream(Spliterators.spliteratorUnknownSize(tokens, Spliterator.ORDERED), false)
                .mapToLong(Long::longValue)
                .onClose(next::close);
    }

    /// The checkpoint's tokenizer, which is closed with this generator. [#tokens] works without one.
    public synchronized Tokenizer tokenizer() {
        if (closed) {
            throw new IllegalStateException("The generator is closed");
        }
        return tokenizer.get();
    }

    @Override
    public synchronized void close() {
        closed = true;
        compiled.close();
        tokenizer.discard(Tokenizer::close);
    }

    private long[] checked(long[] prompt) {
        Problem.require(
                prompt.length > 0, "The prompt is empty, and %s names no bos_token_id to start from", checkpoint);
        Problem.require(
                prompt.length < positions,
                "The prompt has %d tokens, which leaves none of the %d positions of %s",
                prompt.length,
                positions,
                checkpoint);
        for (long token : prompt) {
            Problem.require(
                    token >= 0 && token < vocabulary, "The token %d is not among the model's %d", token, vocabulary);
        }
        return prompt;
    }

    /// The whole numbers under a key in the first file that has it.
    private static List<Long> setting(List<Config> settings, String key) {
        return settings.stream()
                .filter(config -> config.has(key))
                .limit(1)
                .flatMap(config -> config.numbers(key).stream())
                .map(Double::longValue)
                .toList();
    }
}
