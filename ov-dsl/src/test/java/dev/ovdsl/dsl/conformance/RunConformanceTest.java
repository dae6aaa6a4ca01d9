package dev.ovdsl.dsl.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ir.ExtensionOp;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.pass.Passes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Files from Intel's writer compute the same after we have read and written them. {@code -Dcases=REGEX} narrows the run
 * to the cases with a match in their name, such as {@code ops/Relu} or {@code onnx/.*pool}.
 */
class RunConformanceTest {
    private static final CaseRunner RUNNER = new CaseRunner();

    @TempDir
    static Path folder;

    @TestFactory
    Stream<DynamicTest> casesSurviveReadingAndWriting() throws IOException {
        Path root = root();
        var wanted = Pattern.compile(System.getProperty("cases", ""), Pattern.CASE_INSENSITIVE);
        List<Path> cases;
        try (Stream<Path> files = Files.walk(root)) {
            cases = files.filter(file -> file.toString().endsWith(".xml"))
                    .filter(file ->
                            wanted.matcher(root.relativize(file).toString()).find())
                    .sorted()
                    .toList();
        }
        assertThat(cases).as("cases that match %s", wanted).isNotEmpty();
        return cases.stream().map(xml -> dynamicTest(root.relativize(xml).toString(), () -> check(xml)));
    }

    /** Otherwise every failure would pass for a skip. */
    @Test
    void anOriginalRunsWithoutOurReader() throws IOException {
        assertThat(failureWithoutOurReader(root().resolve("structure/loop_trip_count.xml")))
                .isEmpty();
    }

    @AfterAll
    static void stopRunner() {
        RUNNER.stop();
    }

    private static void check(Path original) throws Exception {
        String name = original.getFileName().toString();
        Model model = Ir.read(original);
        assertThat(model.nodes()).as("unknown ops in %s", name).noneMatch(node -> node.op() instanceof ExtensionOp);
        List<String> differences = DeclaredShapes.differences(original, model);

        Path written = folder.resolve(name);
        Ir.write(model, written);
        String failure = RUNNER.failure(written, sibling(original, "safetensors"));
        assertThat(differences)
                .as("shapes in %s, whose run gave [%s]", name, failure)
                .isEmpty();
        if (!failure.isEmpty()) {
            String theirs = failureWithoutOurReader(original);
            assumeTrue(theirs.isEmpty(), () -> "Skipped: " + name + " fails here as Intel wrote it: " + theirs);
        }
        assertThat(failure).as(name).isEmpty();

        Model simple = Passes.simplify(model);
        if (simple != model) {
            Ir.write(simple, written);
            assertThat(RUNNER.failure(written, sibling(original, "safetensors")))
                    .as("%s, simplified", name)
                    .isEmpty();
        }
    }

    /** Core reads an .xml file with our reader. An .onnx file goes to the runtime, which tells IR by its content. */
    private static String failureWithoutOurReader(Path original) throws IOException {
        Path copy = Files.createTempDirectory(folder, "original").resolve("model.onnx");
        Files.copy(original, copy);
        Files.copy(sibling(original, "bin"), sibling(copy, "bin"));
        return RUNNER.failure(copy, sibling(original, "safetensors"));
    }

    private static Path sibling(Path file, String extension) {
        return file.resolveSibling(file.getFileName().toString().replaceFirst("[a-z]+$", extension));
    }

    static Path root() {
        Path root = Path.of(System.getProperty("ovdsl.shared", "../../shared"), "conformance", "run");
        assumeTrue(Files.isDirectory(root), () -> "Skipped: the conformance cases are not at " + root);
        return root;
    }
}
