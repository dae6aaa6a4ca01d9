package dev.ovdsl.models.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import com.google.common.primitives.Longs;
import dev.ovdsl.models.Models;
import dev.ovdsl.models.Tiny;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.edit.Sizes;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GeneratorTest {
    private static final Core CORE = Core.create();
    private static final long[] PROMPT = {1, 9, 20};

    /** In the manner of Llama 2's: a space is part of the next word, and rare characters are spelled in bytes. */
    private static final String TOKENIZER = """
            {"version": "1.0",
             "added_tokens": [{"id": 2, "content": "</s>", "special": true, "single_word": false,
                               "lstrip": false, "rstrip": false, "normalized": false}],
             "pre_tokenizer": {"type": "Metaspace", "replacement": "▁", "prepend_scheme": "first"},
             "decoder": {"type": "Sequence", "decoders": [
               {"type": "Replace", "pattern": {"String": "▁"}, "content": " "}, {"type": "ByteFallback"},
               {"type": "Fuse"}, {"type": "Strip", "content": " ", "start": 1, "stop": 0}]},
             "model": {"type": "BPE", "byte_fallback": true, "merges": [], "vocab": {%s}}}
            """;

    private static final String VOCABULARY =
            "<unk> <s> </s> ▁ <0xC3> <0xA9> <0xF0> <0x9F> <0x98> <0x80> a b c d e f g h i j k l m n o p q r s t u v";

    @TempDir
    Path dir;

    @AfterAll
    static void close() {
        CORE.close();
    }

    @Test
    void eachGreedyTokenIsWhatTheWholeTextSoFarGives() {
        try (var generator = open("llama-3-bf16", "")) {
            long[] tokens =
                    generator.tokens(PROMPT, Decoding.greedy(20).pastTheEnd()).toArray();
            assertThat(tokens).hasSize(20);
            for (int i = 0; i < tokens.length; i++) {
                assertThat(generator.tokens(Longs.concat(PROMPT, Arrays.copyOf(tokens, i)), Decoding.greedy(1)))
                        .containsExactly(tokens[i]);
            }
        }
    }

    @Test
    void aPromptMayBeLongerThanOneCallTakes() {
        Checkpoint files = Checkpoint.open(Tiny.folder("llama").toString());
        Model model = Models.load(files);
        Decoding decoding = Decoding.greedy(8).pastTheEnd();
        try (var whole = Generator.open(CORE, model, files, "CPU", CompileOptions.DEFAULT);
                var pieces =
                        Generator.open(CORE, Sizes.fix(model, "tokens=1..2"), files, "CPU", CompileOptions.DEFAULT)) {
            assertThat(pieces.tokens(PROMPT, decoding).toArray())
                    .isEqualTo(whole.tokens(PROMPT, decoding).toArray());
        }
    }

    @Test
    void aNullDeviceIsRefused() {
        assertThatThrownBy(() -> Generator.open(CORE, Tiny.folder("llama").toString(), null, CompileOptions.DEFAULT))
                .isInstanceOf(OvException.class)
                .hasMessageContaining("device");
    }

    @Test
    void itStopsAtAnEndTokenOrTheLastPosition() {
        long[] all;
        try (var generator = open("gpt2", "'eos_token_id': null")) {
            all = generator.tokens(PROMPT, Decoding.sampled(100, 1)).toArray();
            assertThat(all).hasSize(24 - PROMPT.length);
        }
        try (var generator = open("gpt2", "'eos_token_id': [99, " + all[5] + "]")) {
            assertThat(generator.tokens(PROMPT, Decoding.sampled(100, 1)).toArray())
                    .containsExactly(Arrays.copyOf(all, Longs.indexOf(all, all[5]) + 1));
        }
    }

    @Test
    void aSeedFixesTheTextOnAnyThreadAndFromAnExport(@TempDir Path export) {
        Ir.write(Models.load(Tiny.folder("llama").toString()), export.resolve(Checkpoint.EXPORTED));
        try (var built = open("llama", "");
                var read = Generator.open(CORE, export.toString())) {
            BiFunction<Generator, Integer, List<Long>> text = (generator, seed) -> generator
                    .tokens(PROMPT, Decoding.sampled(12, seed).pastTheEnd())
                    .boxed()
                    .toList();
            List<List<Long>> texts = IntStream.range(0, 4)
                    .mapToObj(seed -> text.apply(built, seed))
                    .toList();
            assertThat(texts).doesNotHaveDuplicates();
            assertThat(IntStream.range(0, 4).parallel().mapToObj(seed -> text.apply(read, seed)))
                    .isEqualTo(texts);
        }
    }

    @Test
    void drawsFollowTemperatureTopKAndTopP() {
        Decoding plain = Decoding.sampled(1, 7);
        assertThat(shares(plain)).containsExactly(new double[] {0.1, 0.4, 0.2, 0.3}, within(0.01));
        assertThat(shares(plain.temperature(0.5)))
                .containsExactly(new double[] {1 / 30.0, 16 / 30.0, 4 / 30.0, 9 / 30.0}, within(0.01));
        assertThat(shares(plain.topK(2))).containsExactly(new double[] {0, 4 / 7.0, 0, 3 / 7.0}, within(0.01));
        assertThat(shares(plain.topP(0.75))).containsExactly(new double[] {0, 4 / 9.0, 2 / 9.0, 3 / 9.0}, within(0.01));
        assertThat(shares(plain.topK(3).topP(0.75)))
                .containsExactly(new double[] {0, 4 / 7.0, 0, 3 / 7.0}, within(0.01));
    }

    @Test
    void textComesInWholeCharactersWithItsSpaces() throws IOException {
        writeTokenizer();
        try (var tokenizer = Tokenizer.open(Checkpoint.open(dir))) {
            long[] prompt = tokenizer.encode(List.of("a")).getFirst();
            long[] tokens = tokenizer.encode(List.of("b😀é c😀")).getFirst();
            assertThat(Pieces.of(Arrays.stream(tokens), prompt, tokenizer))
                    .containsExactly(" ", "b", "😀", "é", " ", "c", "😀");
            assertThat(Pieces.of(Arrays.stream(tokens).limit(4), prompt, tokenizer))
                    .containsExactly(" ", "b");
        }
    }

    @Test
    void aStreamIsComputedOnlyAsFarAsItIsRead() throws IOException {
        writeTokenizer();
        try (var generator = open("llama", "'max_position_embeddings': 2000000000")) {
            Decoding endless = Decoding.sampled(Integer.MAX_VALUE, 3).pastTheEnd();
            String start = generator.stream("abc", endless).limit(3).collect(Collectors.joining());
            assertThat(generator.generate("abc", Decoding.sampled(40, 3).pastTheEnd()))
                    .startsWith(start);
            assertThat(generator.stream("abc", endless).iterator().next()).isSubstringOf(start);
        }
    }

    @Test
    void mistakesAreNamed() {
        var generator = open("gpt2", "'bos_token_id': null");
        Map.<String, Runnable>of(
                        "The token 32", () -> generator.tokens(new long[] {32}, Decoding.greedy(1)),
                        "24 positions", () -> generator.tokens(new long[24], Decoding.greedy(1)),
                        "bos_token_id", () -> generator.tokens(new long[0], Decoding.greedy(1)),
                        "tokenizer.json", () -> generator.generate("text", Decoding.greedy(1)),
                        "Top-p", () -> Decoding.sampled(1, 0).topP(0),
                        "not a language model",
                                () -> Generator.open(CORE, Tiny.folder("vit").toString()))
                .forEach((words, mistake) -> assertThatThrownBy(mistake::run)
                        .isInstanceOf(OvException.class)
                        .hasMessageContaining(words));
        generator.close();
        assertThatThrownBy(() -> generator.tokens(PROMPT, Decoding.greedy(1)))
                .isInstanceOf(IllegalStateException.class);
    }

    private Generator open(String variant, String changes) {
        return Generator.open(CORE, Tiny.edited(variant, dir, changes));
    }

    private void writeTokenizer() throws IOException {
        String[] words = VOCABULARY.split(" ");
        String entries = IntStream.range(0, words.length)
                .mapToObj(id -> "\"" + words[id] + "\": " + id)
                .collect(Collectors.joining(", "));
        Files.writeString(dir.resolve("tokenizer.json"), TOKENIZER.formatted(entries));
    }

    private static double[] shares(Decoding decoding) {
        var logits =
                MemorySegment.ofArray(new float[] {0, (float) Math.log(4), (float) Math.log(2), (float) Math.log(3)});
        var sampler = new Sampler(decoding, 4);
        double[] shares = new double[4];
        for (int i = 0; i < 50_000; i++) {
            shares[sampler.choose(logits)] += 1 / 50_000.0;
        }
        return shares;
    }
}
