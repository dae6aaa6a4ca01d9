package dev.ovdsl.dsl.fuzz;

import static dev.ovdsl.ops.ElementType.F32;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.ir.IrException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// The quick form of `.ci/fuzz`, and what the long form has found.
class TargetsTest {
    private static final Pattern NUMBER = Pattern.compile("(?<![A-Za-z\\d])(?<!id=\"|port=\"|layer=\")-?\\d+");

    @TempDir
    Path dir;

    @ParameterizedTest
    @ValueSource(strings = {"ir", "arrays", "einx", "index"})
    void seedsAreValidAndAnyOfTheirNumbersMayBeExtreme(String name) throws IOException {
        Target target = Target.named(name);
        int refused = 0;
        for (byte[] seed : target.seeds(dir)) {
            String text = new String(seed, ISO_8859_1);
            assertThat(target.accepts(seed, dir)).as(text).isTrue();
            for (MatchResult number : NUMBER.matcher(text).results().toList()) {
                for (String extreme : Target.EXTREMES) {
                    String changed = text.substring(0, number.start()) + extreme + text.substring(number.end());
                    refused += target.accepts(changed.getBytes(ISO_8859_1), dir) ? 0 : 1;
                }
            }
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aNamedSizeMayBeSquaredOverAndOver() {
        Tensor size = new Graph("squares").input("x", F32, Shape.of("n")).size("n");
        for (int i = 0; i < 100; i++) {
            size = size.mul(size);
        }
        assertThat(size.shape()).isEqualTo(Shape.SCALAR);
    }

    @Test
    void anIrFileCannotPullInAnotherFile() throws IOException {
        Path other = Files.writeString(dir.resolve("other.dtd"), "<!ENTITY word 'private'>");
        for (String doctype : List.of(
                "<!DOCTYPE net SYSTEM '%s'>",
                "<!DOCTYPE net [<!ENTITY word SYSTEM '%s'>]>",
                "<!DOCTYPE net [<!ENTITY %% all SYSTEM '%s'> %%all;]>")) {
            Path xml = Files.writeString(
                    dir.resolve("model.xml"), doctype.formatted(other.toUri()) + "<net version='&word;'/>");
            assertThatThrownBy(() -> Ir.read(xml))
                    .isInstanceOf(IrException.class)
                    .hasMessageContaining("DOCTYPE")
                    .hasMessageNotContaining("private");
        }
    }
}
