package dev.ovdsl.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.testing.Pages;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * Compiles and runs the Java in the README and in docs/. A page's blocks are joined into one method. A block marked
 * {@code declaration} holds types, and one marked {@code models} downloads a model, and so runs only with -Pfull.
 */
class DocsTest {
    private static final Path ROOT = Path.of(System.getProperty("ovdsl.root"));
    private static final String IMPORTS = """
            import static dev.ovdsl.ops.ElementType.*;
            import dev.ovdsl.ops.*;
            import dev.ovdsl.ops.Parameter;
            import java.nio.file.*;
            import java.util.*;
            """;

    @TempDir
    Path scratch;

    @TestFactory
    Stream<DynamicTest> pagesRun() throws IOException {
        return pages().map(page -> DynamicTest.dynamicTest(page.getFileName().toString(), () -> check(page, false)));
    }

    @TestFactory
    @Tag("models")
    Stream<DynamicTest> pagesRunWithTheirModels() throws IOException {
        var withModels = new ArrayList<DynamicTest>();
        for (Path page : pages().toList()) {
            if (Files.readString(page).contains("```java models")) {
                withModels.add(DynamicTest.dynamicTest(page.getFileName().toString(), () -> check(page, true)));
            }
        }
        return withModels.stream();
    }

    @Test
    void linksLeadSomewhere() throws IOException {
        for (Path page : pages().toList()) {
            Matcher link = Pattern.compile("]\\((?!https?:)([^)#\\s]+)")
                    .matcher(Files.readString(page).replaceAll("(?s)```.*?```", ""));
            while (link.find()) {
                assertThat(page.resolveSibling(link.group(1)))
                        .as("a link in %s", page)
                        .exists();
            }
        }
    }

    private static Stream<Path> pages() throws IOException {
        try (Stream<Path> docs = Files.list(ROOT.resolve("docs"))) {
            return Stream.concat(Stream.of(ROOT.resolve("README.md")), docs.sorted())
                    .filter(page -> page.toString().endsWith(".md"))
                    .toList()
                    .stream();
        }
    }

    private void check(Path page, boolean withModels) throws Exception {
        Path folder = Files.createTempDirectory(scratch, "page");
        Pages.compile(program(Files.readString(page)), folder);
        try (var loader = new URLClassLoader(
                new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
            loader.setDefaultAssertionStatus(true);
            loader.loadClass("Page")
                    .getMethod("run", Path.class, boolean.class)
                    .invoke(null, Files.createDirectory(folder.resolve("dir")), withModels);
        }
    }

    private static String program(String markdown) throws IOException {
        var imports = new StringBuilder(IMPORTS);
        publicPackages().forEach(name -> imports.append("import ").append(name).append(".*;\n"));
        var declarations = new StringBuilder();
        var statements = new StringBuilder();
        for (Pages.Block block : Pages.blocks(markdown)) {
            block.code()
                    .lines()
                    .filter(line -> line.startsWith("import "))
                    .forEach(line -> imports.append(line).append('\n'));
            String code = block.code().replaceAll("(?m)^import .*$", "");
            switch (block.mark()) {
                case "declaration" -> declarations.append(code);
                // Later blocks may use what this one declares, so the run ends here.
                case "models" -> statements.append("if (!withModels) return;\n").append(code);
                case "spark" -> {} // SparkPageTest has Spark on its class path
                default -> statements.append(code);
            }
        }
        tableCode(markdown)
                .forEach(code -> statements
                        .append("Objects.requireNonNull(")
                        .append(code)
                        .append(");\n"));
        return """
                %s
                %s
                public class Page {
                    public static void run(Path dir, boolean withModels) throws Exception {
                %s
                    }
                }
                """.formatted(imports, declarations, statements);
    }

    /** The expressions in the last column of the table that compares ovdsl with Python. */
    private static List<String> tableCode(String markdown) {
        return Pattern.compile("\\| OpenVINO Python \\| ovdsl \\|\\n((?:\\|.*\\n)+)")
                .matcher(markdown)
                .results()
                .flatMap(table -> table.group(1).lines())
                .map(row -> row.substring(row.lastIndexOf('|', row.length() - 2)))
                .flatMap(cell -> Pattern.compile("`([^`]+)`").matcher(cell).results())
                .map(code -> code.group(1))
                .toList();
    }

    /** All but the op families, whose records have names such as Range and Split that a page should import itself. */
    private static List<String> publicPackages() throws IOException {
        var names = new ArrayList<String>();
        for (String module : List.of("ov-ops", "ov-runtime", "ov-dsl", "ov-models")) {
            Path sources = ROOT.resolve(module).resolve("src/main/java");
            try (Stream<Path> files = Files.walk(sources)) {
                files.filter(file -> file.endsWith("package-info.java"))
                        .map(file ->
                                sources.relativize(file.getParent()).toString().replaceAll("[/\\\\]", "."))
                        .filter(name -> !name.contains(".opset.") && !name.contains(".einx."))
                        .forEach(names::add);
            }
        }
        return names;
    }
}
