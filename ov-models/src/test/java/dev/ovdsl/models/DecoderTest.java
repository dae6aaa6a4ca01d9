package dev.ovdsl.models;

import static dev.ovdsl.models.ReferenceModelsTest.assertClose;
import static dev.ovdsl.ops.ElementType.I64;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.runtime.NodeProfile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The cache, padding and beams of the language models, against logits that transformers computed without any. */
class DecoderTest {
    private static final Core CORE = Core.create();

    @AfterAll
    static void close() {
        CORE.close();
    }

    @ParameterizedTest
    @ValueSource(strings = {"llama", "llama-3-bf16", "llama-biases", "gpt2-options"})
    void cachedStepsEqualTheWholeText(String variant) {
        NdArray ids = Tiny.expected(variant).get("input/input_ids").slice(0, 1).reshape(-1);
        try (var compiled = CORE.compile(Tiny.model(variant), "CPU");
                var request = compiled.newRequest()) {
            int past = 0;
            for (int end : new int[] {4, 5, 6, 9, 10, 12}) {
                NdArray found = request.run(Tiny.step(ids.slice(past, end).reshape(1, -1), past))
                        .get("logits");
                assertClose(row(found, 0), logits(variant, 0).slice(past, end));
                past = end;
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"llama", "llama-3-bf16", "gpt2"})
    void leftPaddedRowsAreRightAndBeamsReorderThem(String variant) {
        long[] ids = Tiny.expected(variant).get("input/input_ids").toLongArray();
        try (var compiled = CORE.compile(Tiny.model(variant), "CPU");
                var request = compiled.newRequest()) {
            NdArray first = request.run(Map.of(
                            "input_ids",
                                    NdArray.of(
                                            new long[] {ids[0], ids[1], ids[2], ids[3], 7, 7, ids[12], ids[13]}, 2, 4),
                            "attention_mask", NdArray.of(new long[] {1, 1, 1, 1, 0, 0, 1, 1}, 2, 4),
                            "position_ids", NdArray.of(new long[] {0, 1, 2, 3, 1, 1, 0, 1}, 2, 4),
                            "beam_idx", NdArray.of(new int[] {0, 1}, 2)))
                    .get("logits");
            assertThat(Arrays.stream(first.toDoubleArray())).allMatch(Double::isFinite);
            assertClose(row(first, 0), logits(variant, 0).slice(0, 4));
            assertClose(row(first, 1).slice(2, 4), logits(variant, 1).slice(0, 2));

            NdArray swapped = request.run(Map.of(
                            "input_ids", NdArray.of(new long[] {ids[14], ids[4]}, 2, 1),
                            "attention_mask", NdArray.of(new long[] {0, 0, 1, 1, 1, 1, 1, 1, 1, 1}, 2, 5),
                            "position_ids", NdArray.of(new long[] {2, 4}, 2, 1),
                            "beam_idx", NdArray.of(new int[] {1, 0}, 2)))
                    .get("logits");
            assertClose(row(swapped, 0), logits(variant, 1).slice(2, 3));
            assertClose(row(swapped, 1), logits(variant, 0).slice(4, 5));
        }
    }

    @Test
    void aMaskOfTheWrongLengthAndTooLongATextAreErrors() {
        try (var compiled = CORE.compile(Tiny.model("gpt2"), "CPU")) {
            assertThatThrownBy(() -> compiled.run(Tiny.step(NdArray.allocate(I64, 1, 3), 2)))
                    .isInstanceOf(OvException.class);
            assertThatThrownBy(() -> compiled.run(Tiny.step(NdArray.allocate(I64, 1, 25), 0)))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining("attention_mask");
        }
    }

    @Test
    void theCpuFusesNormsRotationsAndTheCache() {
        try (var compiled = CORE.compile(Tiny.model("llama-3-bf16"), "CPU", CompileOptions::profiling)) {
            // A large batch, as the profile leaves out nodes that take under a microsecond.
            Map<String, Long> counts = compiled.profile(Tiny.step(NdArray.allocate(I64, 256, 16), 0)).stream()
                    .filter(node -> node.name().startsWith("layer1/"))
                    .collect(Collectors.groupingBy(NodeProfile::type, Collectors.counting()));
            assertThat(counts)
                    .containsAllEntriesOf(Map.of(
                            "RMS", 2L, "RoPE", 1L, "ScaledDotProductAttentionWithKVCache", 1L, "FullyConnected", 4L))
                    .doesNotContainKeys("Concat", "Gather", "Broadcast");
        }
    }

    @Test
    void bf16WeightsStayBf16AndATiedTableIsStoredOnce(@TempDir Path dir) throws IOException {
        Ir.write(Tiny.model("llama-3-bf16"), dir.resolve("model.xml"));
        assertThat(Files.size(dir.resolve("model.bin")))
                .isLessThan(Files.size(Tiny.folder("llama-3-bf16").resolve(Safetensors.FILE)));
    }

    private static NdArray logits(String variant, int row) {
        return row(Tiny.expected(variant).get("output/logits"), row);
    }

    private static NdArray row(NdArray batch, int row) {
        return batch.slice(row, row + 1).reshape(batch.dims()[1], -1);
    }
}
