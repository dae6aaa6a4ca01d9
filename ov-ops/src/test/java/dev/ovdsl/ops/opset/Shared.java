package dev.ovdsl.ops.opset;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.nio.file.Files;
import java.nio.file.Path;

/** The conformance cases, which lie outside the repository. */
public final class Shared {
    public static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .build();

    private Shared() {}

    public static Path conformance(String path) {
        Path found = Path.of(System.getProperty("ovdsl.shared", "../../shared"), "conformance", path);
        assumeTrue(Files.exists(found), () -> "Skipped: the conformance cases are not at " + found);
        return found;
    }

    /** Narrows a run to some families, as in -Dfamily=shape,indexing. */
    static boolean wanted(String family) {
        return family.matches(System.getProperty("family", ".*").replace(',', '|'));
    }
}
