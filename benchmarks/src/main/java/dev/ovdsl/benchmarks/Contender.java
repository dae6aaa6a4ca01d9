package dev.ovdsl.benchmarks;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.NdArray;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/// Times work when it is told to, so that processes can take turns and meet the same noise.
///
/// It first names its works. Then each line of input is `SECONDS WORK`, answered with the seconds that one call took,
/// or `save FILE`, which writes what the works compute. Answers start with `@`, as libraries print too.
public class Contender {
    private static final List<AutoCloseable> UNCLOSED = new ArrayList<>();
    private static Callable<?> current = () -> "";

    /// For JMH.
    public Contender() {}

    /// One call. What it opens is closed after the turn, off the clock.
    @Benchmark
    public @Nullable Object call() throws Exception {
        Object made = current.call();
        if (made instanceof AutoCloseable open) {
            UNCLOSED.add(open);
        }
        return made;
    }

    /// Answers requests until the input ends, and then ends the process.
    public static void serve(Map<String, Callable<?>> works, Callable<Map<String, NdArray>> results) throws Exception {
        IO.println("@" + String.join("\t", works.keySet()));
        for (String line = IO.readln(); line != null; line = IO.readln()) {
            String[] request = line.split(" ", 2);
            if (request[0].equals("save")) {
                Safetensors.write(Path.of(request[1]), results.call());
                IO.println("@saved");
            } else {
                current = Objects.requireNonNull(works.get(request[1]), request[1]);
                IO.println("@" + secondsPerCall(Double.parseDouble(request[0])));
            }
        }
        System.exit(0);
    }

    /// One JMH iteration. It needs no fork: this JVM was started for these works alone, and stays warm between turns.
    private static double secondsPerCall(double seconds) throws Exception {
        var options = new OptionsBuilder()
                .forks(0)
                .warmupIterations(0)
                .measurementIterations(1)
                .measurementTime(TimeValue.milliseconds(Math.max(1, Math.round(seconds * 1000))))
                .mode(seconds == 0 ? Mode.SingleShotTime : Mode.AverageTime)
                .timeUnit(TimeUnit.SECONDS)
                .verbosity(VerboseMode.SILENT)
                .shouldFailOnError(true);
        double score =
                new Runner(options.build()).runSingle().getPrimaryResult().getScore();
        for (AutoCloseable open : UNCLOSED) {
            open.close();
        }
        UNCLOSED.clear();
        return score;
    }
}
