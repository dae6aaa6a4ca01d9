package dev.ovdsl.models.hub;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.testing.Programs;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("models")
class HuggingFaceTest {
    private static final String NAME = "sentence-transformers/all-MiniLM-L6-v2";

    @Test
    void downloadsWeights() {
        Safetensors weights = Safetensors.read(Checkpoint.open(NAME).weights());
        assertThat(weights.get("embeddings.word_embeddings.weight").dims()).containsExactly(30522, 384);
    }

    @Test
    @Tag("python")
    void sharesItsCacheWithPython(@TempDir Path cache) throws Exception {
        Hub hub = Hub.fromEnvironment().withCache(cache);
        Checkpoint.open(NAME, hub).require("1_Pooling/config.json");
        String script = """
                import sys
                from huggingface_hub import hf_hub_download, scan_cache_dir
                name, cache = sys.argv[1:]
                hf_hub_download(name, "1_Pooling/config.json", cache_dir=cache, local_files_only=True)
                assert not scan_cache_dir(cache).warnings
                hf_hub_download(name, "config.json", cache_dir=cache)
                """;
        Programs.output(Programs.python("-c", script, NAME, cache));

        Path config = Checkpoint.open(NAME, hub.withOffline(true)).require("config.json");
        assertThat(Json.read(config).path("model_type").asText()).isEqualTo("bert");
    }
}
