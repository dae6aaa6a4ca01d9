package dev.ovdsl.ops.opset;

import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.InputPort;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Opset;
import java.io.IOException;
import java.util.Map;
import java.util.stream.Collectors;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.Test;

/** Every op's record declares the names, versions and defaults of the specification. */
class OpsetConformanceTest {
    @Test
    void recordsFollowTheSpecification() throws IOException {
        JsonNode ops = Shared.JSON.readTree(Shared.conformance("opset.json").toFile());
        assertSoftly(softly -> {
            for (JsonNode op : ops) {
                String name = op.get("name").asText();
                if (!Shared.wanted(op.get("family").asText())) {
                    continue;
                }
                if (Opset.names().contains(name)) {
                    check(Opset.type(name), op, softly);
                } else {
                    softly.fail("%s is missing", name);
                }
            }
        });
    }

    private static void check(OpType ours, JsonNode op, SoftAssertions softly) {
        softly.assertThat(ours.irType() + " " + ours.version())
                .isEqualTo(
                        op.get("ir_type").asText() + " " + op.get("ir_version").asText());
        softly.assertThat(ours.ports().stream().map(InputPort::name))
                .as("ports of %s", ours)
                .containsExactlyElementsOf(op.get("inputs").findValuesAsText("name"));
        for (JsonNode older : op.get("older")) {
            softly.assertThat(Opset.forLayer(ours.irType(), older.asText()))
                    .as("%s in %s", ours, older)
                    .isNotNull();
        }
        Map<String, Attribute> attributes =
                ours.attributes().stream().collect(Collectors.toMap(Attribute::name, attribute -> attribute));
        for (JsonNode expected : op.get("attributes")) {
            Attribute attribute = attributes.get(expected.get("name").asText());
            softly.assertThat(attribute)
                    .as("%s of %s", expected.get("name"), ours)
                    .isNotNull();
            if (attribute != null && !expected.get("default").isNull()) {
                softly.assertThat(attribute.fallback())
                        .as("default of %s of %s", attribute.name(), ours)
                        .isEqualTo(attribute.valueOf(Shared.JSON.convertValue(expected.get("default"), Object.class)));
            }
        }
    }
}
