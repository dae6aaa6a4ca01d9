package dev.ovdsl.dsl.serve;

import static dev.ovdsl.dsl.serve.Served.*;
import static dev.ovdsl.dsl.serve.Server.OVMS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.RtInfo;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OvmsTest {
    @TempDir
    Path dir;

    private static JsonNode json(String text) {
        return Json.parse(text.replace('\'', '"'), "expected");
    }

    private JsonNode entry(int index) {
        return Json.read(dir.resolve("config.json")).at("/model_config_list/" + index + "/config");
    }

    private Path writeConfig(String text) throws IOException {
        return Files.writeString(dir.resolve("config.json"), text.replace('\'', '"'));
    }

    @Test
    void namesTheDeviceAndAsksForAccuracy() {
        OVMS.publish(scale(2, 3), dir, "m");
        assertThat(entry(0)).isEqualTo(json("""
                {'name': 'm', 'base_path': 'm', 'target_device': 'CPU',
                 'plugin_config': {'EXECUTION_MODE_HINT': 'ACCURACY'}}"""));
        OVMS.publish(scale(2, 3), dir, "m", o -> o.device("GPU.1"));
        OVMS.publish(scale(2, 3), dir, "m");
        assertThat(entry(0).get("target_device").asText()).isEqualTo("GPU.1");
    }

    @Test
    void theUsersSettingsStay() throws IOException {
        String mine = """
                {'name': 'm', 'base_path': '/models/team/m', 'nireq': 4, 'target_device': 'NPU',
                 'plugin_config': {'EXECUTION_MODE_HINT': 'PERFORMANCE', 'NUM_STREAMS': 2}}""";
        Path config =
                writeConfig("\uFEFF{'monitoring': {'metrics': {'enable': true}},\r\n'model_config_list': [{'config': "
                        + mine + "}]}");
        String before = Files.readString(config);
        Files.writeString(Files.createDirectories(dir.resolve("team/m/3")).resolve("mapping_config.json"), "{}");

        assertThat(OVMS.publish(scale(2, 3), dir, "m")).isEqualTo(dir.resolve("team/m/4"));
        assertThat(dir.resolve("team/m/4/mapping_config.json")).exists();
        assertThat(Files.readString(config)).isEqualTo(before);

        OVMS.publish(scale(2, 3), dir, "other");
        assertThat(entry(0)).isEqualTo(json(mine));
        assertThat(Json.read(config).at("/monitoring/metrics/enable").asBoolean())
                .isTrue();
    }

    @Test
    void theWayAConfigWasSavedChangesNothing() throws IOException {
        var results = new HashSet<JsonNode>();
        for (String text : List.of(
                "{'model_config_list': [{'config': {'name': 'm', 'base_path': 'мои модели', 'nireq': 4}}]}",
                "\uFEFF{\r\n\t'model_config_list':[{'config':{'nireq':4,\r\n'base_path':'мои модели','name':'m'}}]}\r\n")) {
            Path config = writeConfig(text);
            assertThat(OVMS.publish(scale(2, 3), dir, "m")).hasParent(dir.resolve("мои модели"));
            results.add(Json.read(config));
        }
        assertThat(results).hasSize(1);
    }

    @Test
    void aModelsRuntimeOptionsComeAndGoWithIt() {
        var options = List.of(
                RtInfo.entry("DYNAMIC_QUANTIZATION_GROUP_SIZE", "32"),
                RtInfo.entry("ACTIVATIONS_SCALE_FACTOR", "8"),
                RtInfo.entry("CACHE_DIR", "elsewhere"));
        OVMS.publish(scale(2, 3).withInfo(RtInfo.group("runtime_options", options)), dir, "m");
        assertThat(entry(0).get("plugin_config"))
                .isEqualTo(json("{'EXECUTION_MODE_HINT': 'ACCURACY', 'DYNAMIC_QUANTIZATION_GROUP_SIZE': '32'}"));
        OVMS.publish(scale(2, 3), dir, "m");
        assertThat(entry(0).get("plugin_config")).hasSize(1);
    }

    @Test
    void aConfigThatCannotBeFollowedIsLeftAlone() throws IOException {
        for (String text : List.of(
                "{'model_config_list': [",
                "{'model_type': 'bert'}",
                "{'model_config_list': [{'config': {'name': 'm', 'base_path': 's3://bucket/m'}}]}",
                "{'model_config_list': [{'config': {'name': 'm', 'base_path': '../m'}}]}",
                "{'model_config_list': [{'config': {'name': 'm', 'base_path': 'm', 'plugin_config': 3}}]}",
                "{'model_config_list': [{'config': {'name': 'another', 'base_path': './m'}}]}")) {
            Path config = writeConfig(text);
            assertThatThrownBy(() -> OVMS.publish(scale(2, 3), dir, "m"))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining("config.json");
            assertThat(config).hasContent(text.replace('\'', '"'));
            assertThat(names(dir)).containsExactly("config.json");
        }
    }

    @Test
    void aLanguageModelIsServedThroughAGraph() throws IOException {
        Model decoder = stateful("input_ids", "attention_mask", "beam_idx");
        Path tokenizer = Files.writeString(dir.resolve("openvino_tokenizer.xml"), "<net/>");
        OVMS.publish(decoder, dir, "chat");
        Path graph = dir.resolve("chat/graph.pbtxt");
        Files.writeString(graph, Files.readString(graph).replace("device:", "cache_size: 2 # mine\n device:"));
        Path version = OVMS.publish(decoder, dir, "chat", o -> o.files(List.of(tokenizer)));

        assertThat(version.resolve("openvino_tokenizer.xml")).exists();
        assertThat(graph).content().contains("models_path: \"./2\"", "cache_size: 2 # mine", "\\\"ACCURACY\\\"");
        assertThat(entry(0)).isEqualTo(json("{'name': 'chat', 'base_path': 'chat'}"));
        assertThatThrownBy(() -> OVMS.publish(scale(2, 3), dir, "chat")).hasMessageContaining("another kind");
    }
}
