package dev.ovdsl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/// Starts other programs, for the tests of every module. Their errors are merged into their output.
public final class Programs {
    private Programs() {}

    /// The interpreter that has the oracles.
    public static ProcessBuilder python(Object... arguments) {
        return command(List.of(System.getProperty("ovdsl.python")), arguments);
    }

    /// A JVM on the tests' class path. The arguments are its options, the main class, and that one's arguments.
    public static ProcessBuilder java(Object... arguments) {
        return command(
                List.of(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--enable-native-access=ALL-UNNAMED",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:-UsePerfData",
                        "-cp",
                        System.getProperty("java.class.path")),
                arguments);
    }

    /// The same program, whose writes fail as on a full disk once a file has this many kilobytes.
    public static ProcessBuilder withFilesUpTo(int kilobytes, ProcessBuilder program) {
        program.command().addAll(0, List.of("bash", "-c", "ulimit -f " + kilobytes + " && exec \"$@\"", "bash"));
        return program;
    }

    /// Runs a program, which must succeed, and returns what it printed.
    public static String output(ProcessBuilder program) throws IOException, InterruptedException {
        return output(program.start());
    }

    /// The same for one that has started.
    public static String output(Process process) throws IOException, InterruptedException {
        String text = process.inputReader(UTF_8).readAllAsString();
        if (process.waitFor() != 0) {
            throw new AssertionError("exit code " + process.exitValue() + ":\n" + text);
        }
        return text;
    }

    private static ProcessBuilder command(List<String> start, Object[] arguments) {
        var builder = new ProcessBuilder(start.toArray(String[]::new)).redirectErrorStream(true);
        for (Object argument : arguments) {
            builder.command().add(argument instanceof Class<?> main ? main.getName() : argument.toString());
        }
        return builder;
    }
}
