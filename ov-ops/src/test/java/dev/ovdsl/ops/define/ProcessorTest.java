package dev.ovdsl.ops.define;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiles an op as a user's build would. */
class ProcessorTest {
    @TempDir
    Path dir;

    @Test
    void writesFactoriesAReferencePageAndTheRegistration() throws IOException {
        assertThat(compile("""
                /// Scales `data` & more.
                ///
                /// @param factor how much
                @Op(version = "acme")
                public record Scale(@In(Accepts.FLOAT) Output data, @Default("2") double factor) implements UnaryOp {
                    static Output use(Output x) { return CustomOps.scale(x, o -> o.factor(3).name("s")); }
                }""")).isEmpty();
        assertThat(dir.resolve("reference/Scale.md"))
                .content()
                .contains("Scales `data` & more.", "| `factor` | `factor` | double | `2` | how much |");
        assertThat(dir.resolve("META-INF/services/dev.ovdsl.ops.OpLibrary")).hasContent("acme.custom.CustomLibrary");
    }

    @Test
    void refusesDeclarationsThatCannotWork() throws IOException {
        assertThat(compile("@Op record Scale(Output data) {}")).contains("implements Operation");
        assertThat(compile("@Op record Scale(Output data, float factor) implements UnaryOp {}"))
                .contains("An attribute is an int");
        assertThat(compile("@Op record Scale(Output data, String name) implements UnaryOp {}"))
                .contains("\"name\" is taken");
        assertThat(compile("@Op record Scale(java.util.List<Output> rest, Output data) implements UnaryOp {}"))
                .contains("variadic port is the last");
        assertThat(compile("@Op record Scale(@In(rank = 2, maxRank = 1) Output data) implements UnaryOp {}"))
                .contains("maxRank cannot be below its rank");
    }

    private String compile(String declaration) throws IOException {
        Path source = Files.writeString(dir.resolve("Scale.java"), """
                package acme.custom;
                import dev.ovdsl.ops.*;
                import dev.ovdsl.ops.define.*;
                import dev.ovdsl.ops.opset.*;
                """ + declaration);
        var messages = new StringWriter();
        var compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            List<String> options = List.of("-processor", "dev.ovdsl.processor.OpProcessor", "-d", dir.toString());
            compiler.getTask(messages, files, null, options, null, files.getJavaFileObjects(source))
                    .call();
        }
        return messages.toString();
    }
}
