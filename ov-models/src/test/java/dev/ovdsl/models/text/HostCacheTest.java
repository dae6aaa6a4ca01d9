package dev.ovdsl.models.text;

import static dev.ovdsl.ops.ElementType.F32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.layers.KvCache;
import dev.ovdsl.models.Models;
import dev.ovdsl.models.Tiny;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.edit.Editor;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.opset.matrix.MatrixOps;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostCacheTest {
    private static final Core CORE = Core.create();
    private static final int VOCABULARY = 32;
    private static final CompileOptions EXACT = CompileOptions.DEFAULT.property("DYNAMIC_QUANTIZATION_GROUP_SIZE", "0");

    @AfterAll
    static void close() {
        CORE.close();
    }

    /** The long cases cross the end of a piece, and make the cache grow during a prompt and between single tokens. */
    @ParameterizedTest
    @CsvSource({
        "llama, , 1, 70",
        "llama, int8, 257, 5",
        "llama-3-bf16, , 600, 50",
        "llama-biases, , 60, 10",
        "gpt2, , 5, 19",
        "gpt2-options, , 2, 10"
    })
    void bothCachesGiveTheLogitsOfTheWholeModel(String variant, String weights, int prompt, int steps) {
        Model built = Models.load(Tiny.folder(variant).toString());
        Model model =
                weights == null ? built : Compression.apply(built, weights).model();
        long[] text = new Random(prompt).longs(prompt + steps, 0, VOCABULARY).toArray();
        NdArray expected = allLogits(model, text);
        Model last = LastLogits.of(model);
        try (var host = LanguageModel.compile(CORE, last, "CPU", EXACT);
                var device = LanguageModel.compile(CORE, last, "CPU", EXACT.property("KV_CACHE_PRECISION", "f32"))) {
            assertThat(host).isInstanceOf(HostModel.class);
            assertThat(device).isInstanceOf(DeviceCache.Compiled.class);
            for (LanguageModel compiled : new LanguageModel[] {host, device, host}) {
                try (Context context = compiled.newContext()) {
                    for (int start = 0, end = Math.min(prompt, 256);
                            start < text.length;
                            start = end, end = Math.max(end + 1, Math.min(prompt, end + 256))) {
                        assertThat(read(context, Arrays.copyOfRange(text, start, end)))
                                .as("after %d tokens", end)
                                .containsExactly(expected.slice(end - 1, end).toFloatArray(), within(1e-4f));
                    }
                }
            }
        }
    }

    @Test
    void anotherProgramsCacheStaysOnTheDevice(@TempDir Path dir) throws IOException {
        Path xml = dir.resolve("model.xml");
        Ir.write(llama(), xml);
        assertThat(KvCache.uses(Ir.read(xml))).hasSize(2);
        Files.writeString(xml, Files.readString(xml).replace(".key\"", ".keypresent\""));
        assertThat(CachePorts.lift(LastLogits.of(Ir.read(xml)))).isNull();
    }

    @Test
    void soDoesThatOfAModelWithAnotherUseForItsMask() {
        Editor editor = Editor.of(llama());
        Tensor seen = Tensor.of(editor.value("attention_mask")).sum().cast(F32);
        Model counting = editor.changeOutput("logits", seen::add).build();
        assertThat(CachePorts.lift(LastLogits.of(counting))).isNull();
    }

    @Test
    void andThatOfAModelWhichHidesMoreThanPadding() {
        Editor editor = Editor.of(llama());
        Tensor real = Tensor.of(editor.value("attention_mask"));
        Tensor recent = Tensor.range(real.size(1)).greaterEqual(real.size(1).sub(4));
        Model windowed =
                editor.replace(real.output(), _ -> recent.where(real, 0)).build();
        assertThat(CachePorts.lift(LastLogits.of(windowed))).isNull();
    }

    @Test
    void oneThreadGivesTheSameLogits() {
        Model model = LastLogits.of(llama());
        try (var usual = LanguageModel.compile(CORE, model, "CPU", EXACT);
                var single = LanguageModel.compile(CORE, model, "CPU", EXACT.threads(1));
                Context expected = usual.newContext();
                Context actual = single.newContext()) {
            assertThat(read(actual, 1, 2)).containsExactly(read(expected, 1, 2), within(1e-4f));
            assertThat(read(actual, 3)).containsExactly(read(expected, 3), within(1e-4f));
        }
    }

    @Test
    void aProductWithAStackOfWeightsStaysWhole() {
        var g = new Graph("experts");
        Output product = MatrixOps.matMul(
                g.input("x", F32, Shape.of(1, 4)), NdArray.allocate(F32, 2, 6, 4), options -> options.transposeB(true));
        Model model = g.output(
                        "y", ShapeOps.variadicSplit(product, -1, List.of(2, 4)).getFirst())
                .build();
        assertThat(Projections.separate(model)).isSameAs(model);
    }

    @Test
    void aClosedContextRefusesToRead() {
        try (var model = LanguageModel.compile(CORE, LastLogits.of(llama()), "CPU", EXACT)) {
            Context context = model.newContext();
            read(context, 1, 2);
            context.close();
            context.close();
            assertThatThrownBy(() -> read(context, 3))
                    .isInstanceOf(IllegalStateException.class)
                    .hasMessage("The stream is closed");
        }
    }

    private static Model llama() {
        return Models.load(Tiny.folder("llama").toString());
    }

    private static NdArray allLogits(Model model, long[] text) {
        long[] ones = new long[text.length];
        Arrays.fill(ones, 1);
        Map<String, NdArray> inputs = Context.inputs(text, 0);
        inputs.put("attention_mask", NdArray.of(ones, 1, text.length));
        inputs.put("beam_idx", NdArray.of(new int[1], 1));
        try (var compiled = CORE.compile(model, "CPU", EXACT)) {
            return compiled.run(inputs).get("logits").reshape(-1, VOCABULARY);
        }
    }

    private static float[] read(Context context, long... tokens) {
        var logits = NdArray.wrap(F32, Arena.ofAuto().allocate(ValueLayout.JAVA_FLOAT, VOCABULARY), 1, VOCABULARY);
        context.read(tokens, logits);
        return logits.toFloatArray();
    }
}
