package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class WeightsTest {
    @Test
    void halfPrecisionKeepsItsBitsBehindADecompressionConvert(@TempDir Path dir) {
        NdArray stored = NdArray.of(new float[] {1.5f, -2}).cast(BF16);
        Safetensors.write(dir.resolve("model.safetensors"), Map.of("layer.0.weight", stored));
        Weights layer = Weights.open(dir).at("layer").at(0);
        Node convert = layer.get("weight", 2).output().node();
        assertThat(convert.output().type()).isEqualTo(F32);
        assertThat(convert.metadata().has("decompression")).isTrue();
        assertThat(convert.inputs().getFirst().constant()).isEqualTo(stored);
        assertThat(convert.inputs().getFirst().constant().region()).isPresent();
        assertThat(layer.computingIn(BF16).get("weight").output().constant()).isEqualTo(stored);
    }

    @Test
    void aMissingOrMisshapenWeightIsNamed() {
        Weights weights = Weights.of(Map.of("fc.weight", new float[3][2])).at("fc");
        assertThatThrownBy(() -> weights.get("wieght"))
                .hasMessageContainingAll("\"fc.wieght\"", "Did you mean \"fc.weight\"");
        assertThatThrownBy(() -> weights.get("weight", 2, 3))
                .hasMessageContainingAll("\"fc.weight\"", "[3, 2], not [2, 3]");
    }

    @Test
    void aSeededWeightDependsOnlyOnTheSeedAndItsName() {
        Weights first = Weights.random(1);
        first.get("a", 4, 4);
        NdArray b = first.get("b", 4, 4).output().constant();
        assertThat(Weights.random(1).get("b", 4, 4).output().constant())
                .isEqualTo(b)
                .isNotEqualTo(first.array("a"));
        assertThat(Weights.random(2).get("b", 4, 4).output().constant()).isNotEqualTo(b);
        assertThat(first.arrays()).containsOnlyKeys("a", "b");
    }
}
