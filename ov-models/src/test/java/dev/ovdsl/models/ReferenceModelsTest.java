package dev.ovdsl.models;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.runtime.Core;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Published checkpoints give the outputs that transformers gave. */
@Tag("models")
class ReferenceModelsTest {
    private static final String MINILM = "sentence-transformers/all-MiniLM-L6-v2";

    @Test
    void miniLmWithoutPadding() {
        check(Models.load(MINILM), reference("all-MiniLM-L6-v2"));
    }

    @Test
    void miniLmWithFixedSizesIsStaticThroughout() {
        Model model = Models.load(Checkpoint.open(MINILM), Map.of("batch", 4, "tokens", 26));
        assertThat(model.nodes())
                .flatMap(Node::outputs)
                .allMatch(output -> output.shape().isStatic());
        check(model, reference("all-MiniLM-L6-v2"));
    }

    static Safetensors reference(String name) {
        Path file = Path.of(System.getProperty("ovdsl.shared"), "conformance/models", name + ".safetensors");
        assumeTrue(Files.exists(file), () -> "Skipped: the reference outputs are not at " + file);
        return Safetensors.read(file);
    }

    static void check(Model model, Safetensors reference) {
        var inputs = new HashMap<String, NdArray>();
        model.inputs().forEach(port -> inputs.put(port.name(), reference.get("input/" + port.name())));
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            compiled.run(inputs).forEach((name, found) -> assertClose(found, reference.get("output/" + name)));
        }
    }

    static void assertClose(NdArray found, NdArray expected) {
        double largest =
                Arrays.stream(expected.toDoubleArray()).map(Math::abs).max().orElseThrow();
        assertThat(found.shape()).isEqualTo(expected.shape());
        assertThat(found.toDoubleArray()).containsExactly(expected.toDoubleArray(), within(1e-3 * largest));
    }
}
