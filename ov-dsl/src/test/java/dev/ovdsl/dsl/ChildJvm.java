package dev.ovdsl.dsl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.testing.Programs;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.function.UnaryOperator;

/** Answers one-line requests in a process of its own, for work in which the runtime may kill the process. */
public final class ChildJvm implements AutoCloseable {
    private static final String ANSWER = "answer: ";

    private final Class<?> main;
    private Process worker;

    /** The {@code main} method of the class calls {@link #serve}. */
    public ChildJvm(Class<?> main) {
        this.main = main;
    }

    public static void serve(UnaryOperator<String> answer) throws IOException {
        var requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        var answers = new PrintStream(System.out, true, UTF_8);
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            answers.println("\n" + ANSWER + answer.apply(line).replaceAll("\\s+", " "));
        }
    }

    public String ask(String request) throws IOException {
        if (worker == null) {
            worker = start();
        }
        worker.outputWriter(UTF_8).append(request).append('\n').flush();
        BufferedReader answers = worker.inputReader(UTF_8);
        for (String line = answers.readLine(); line != null; line = answers.readLine()) {
            if (line.startsWith(ANSWER)) {
                return line.substring(ANSWER.length());
            }
        }
        worker = null;
        return "the process died";
    }

    @Override
    public void close() {
        if (worker != null) {
            worker.destroy();
            worker.onExit().join();
        }
    }

    private Process start() throws IOException {
        return Programs.java("-XX:+UseSerialGC", "-XX:+SuppressFatalErrorMessage", "-XX:-CreateCoredumpOnCrash", main)
                .start();
    }
}
