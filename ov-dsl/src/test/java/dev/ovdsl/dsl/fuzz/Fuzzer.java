package dev.ovdsl.dsl.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/// What Jazzer calls when `.ci/fuzz` starts it. Properties name the target and its folder.
public final class Fuzzer {
    private static final Target TARGET = Target.named(System.getProperty("fuzz.target"));
    private static final Path DIR = Path.of(System.getProperty("fuzz.dir"));

    private Fuzzer() {}

    /// Writes the target's seeds and its dictionary.
    public static void main(String[] arguments) throws IOException {
        List<byte[]> seeds = TARGET.seeds(DIR);
        for (int i = 0; i < seeds.size(); i++) {
            Files.write(DIR.resolve("corpus/seed-" + i), seeds.get(i));
        }
        HexFormat escapes = HexFormat.of().withPrefix("\\x");
        Files.write(
                DIR.resolve("dictionary"),
                Stream.concat(TARGET.words().stream(), Target.EXTREMES.stream())
                        .map(word -> '"' + escapes.formatHex(word.getBytes(UTF_8)) + '"')
                        .toList());
    }

    public static void fuzzerTestOneInput(byte[] input) throws IOException {
        TARGET.accepts(input, DIR);
    }
}
