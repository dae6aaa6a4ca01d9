package dev.ovdsl.cli;

import com.google.common.math.Quantiles;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.NodeProfile;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;

/// Times calls with the same inputs. Each measurement lasts `span`, after a warm-up that does not count.
record Timing(Map<String, NdArray> inputs, Duration span, Bars bars) {
    private static final int WARM_UP_SHARE = 5;
    private static final int PROFILED_CALLS = 5;
    private static final int PERCENT = 100;
    private static final double NANOS_PER_MILLI = 1e6;
    private static final double NANOS_PER_SECOND = 1e9;

    /// The milliseconds of one call at a time.
    record Latency(int calls, double min, double median, double p95) {}

    Latency latency(CompiledModel model) {
        var millis = new ArrayList<Double>();
        measure("warming up", span.dividedBy(WARM_UP_SHARE), () -> model.run(inputs));
        measure("latency", span, () -> {
            long start = System.nanoTime();
            model.run(inputs);
            millis.add((System.nanoTime() - start) / NANOS_PER_MILLI);
        });
        var percentiles = Quantiles.percentiles();
        return new Latency(
                millis.size(),
                percentiles.index(0).compute(millis),
                Quantiles.median().compute(millis),
                percentiles.index(95).compute(millis));
    }

    /// Calls a second, with the device kept busy.
    double throughput(CompiledModel model) {
        int inFlight = 2 * Integer.parseInt(model.property("OPTIMAL_NUMBER_OF_INFER_REQUESTS"));
        callsPerSecond(model, inFlight, "warming up", span.dividedBy(WARM_UP_SHARE));
        return callsPerSecond(model, inFlight, "throughput", span);
    }

    /// Each node's mean time, the slowest first.
    List<NodeProfile> nodes(CompiledModel model) {
        model.run(inputs);
        var totals = new LinkedHashMap<String, NodeProfile>();
        for (int call = 0; call < PROFILED_CALLS; call++) {
            for (NodeProfile node : model.profile(inputs)) {
                NodeProfile share = withTime(node, node.time().dividedBy(PROFILED_CALLS));
                totals.merge(
                        node.name(),
                        share,
                        (sum, next) -> withTime(sum, sum.time().plus(next.time())));
            }
        }
        return totals.values().stream()
                .sorted(Comparator.comparing(NodeProfile::time).reversed())
                .toList();
    }

    private double callsPerSecond(CompiledModel model, int inFlight, String task, Duration length) {
        var waiting = new ArrayDeque<CompletableFuture<?>>();
        long start = System.nanoTime();
        long calls = measure(task, length, () -> {
            waiting.add(model.runAsync(inputs));
            if (waiting.size() >= inFlight) {
                await(waiting.remove());
            }
        });
        waiting.forEach(Timing::await);
        return calls * NANOS_PER_SECOND / (System.nanoTime() - start);
    }

    private long measure(String task, Duration length, Runnable call) {
        long start = System.nanoTime();
        long calls = 0;
        long percent;
        do {
            call.run();
            calls++;
            percent = Math.min(PERCENT, PERCENT * (System.nanoTime() - start) / Math.max(1, length.toNanos()));
            bars.step(task, percent, PERCENT);
        } while (percent < PERCENT);
        return calls;
    }

    private static void await(CompletableFuture<?> call) {
        try {
            call.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof OvException cause ? cause : e;
        }
    }

    private static NodeProfile withTime(NodeProfile node, Duration time) {
        return new NodeProfile(node.name(), node.type(), node.kernel(), time);
    }
}
