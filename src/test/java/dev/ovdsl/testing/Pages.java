package dev.ovdsl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import javax.tools.ToolProvider;

/// The Java in the README and in docs/.
public final class Pages {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^```java ?(\\w*)\\n(.*?)^```$");

    /// A fenced block, and the word after `java` on its fence.
    public record Block(String mark, String code) {}

    private Pages() {}

    /// The blocks of a page, in order.
    public static List<Block> blocks(String markdown) {
        return BLOCK.matcher(markdown)
                .results()
                .map(block -> new Block(block.group(1), block.group(2)))
                .toList();
    }

    /// Compiles the class `Page` into `folder`, against the tests' class path, or fails with the compiler's messages.
    public static void compile(String program, Path folder) throws IOException {
        Path source = Files.writeString(folder.resolve("Page.java"), program);
        var messages = new StringWriter();
        var compiler = ToolProvider.getSystemJavaCompiler();
        try (var files = compiler.getStandardFileManager(null, null, UTF_8)) {
            List<String> options = List.of("-proc:none", "-d", folder.toString());
            if (!compiler.getTask(messages, files, null, options, null, files.getJavaFileObjects(source))
                    .call()) {
                throw new AssertionError(messages.toString());
            }
        }
    }
}
