package dev.ovdsl.models;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.testing.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Intel's own package loads the export and gives the reference vectors. */
@Tag("models")
@Tag("python")
class MiniLmInPythonTest {
    @Test
    void matchesTheReference(@TempDir Path dir) throws Exception {
        Path reference = Path.of(System.getProperty("ovdsl.shared"), "conformance/models/all-MiniLM-L6-v2.safetensors");
        assumeTrue(Files.exists(reference), () -> "Skipped: the reference outputs are not at " + reference);
        Path xml = dir.resolve("openvino_model.xml");
        Path outputs = dir.resolve("outputs.safetensors");
        Ir.write(Models.load("sentence-transformers/all-MiniLM-L6-v2"), xml);

        Programs.output(Programs.python("src/test/python/run_model.py", xml, reference, outputs));
        ReferenceModelsTest.assertClose(
                Safetensors.read(outputs).get("sentence_embedding"),
                Safetensors.read(reference).get("output/sentence_embedding"));
    }
}
