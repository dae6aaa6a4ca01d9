package dev.ovdsl.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.TextTable;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import dev.ovdsl.runtime.NodeProfile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Measures a model's latency, throughput and time by node.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class Bench extends Subcommand {
    private static final int DAY = 86_400;

    @Mixin
    private ModelArgument source;

    @Option(
            names = {"-i", "--in"},
            paramLabel = "FILE",
            description = ArrayFiles.HELP + " Default: made-up inputs in the sizes of --shape.")
    private List<String> files = new ArrayList<>();

    @Option(names = "--static", description = "Also fixes the sizes of --shape in the model, as export does.")
    private boolean fixed;

    @Option(names = "--seconds", paramLabel = "S", description = "The length of each measurement. Default: 3.")
    private double seconds = 3;

    @Option(names = "--top", paramLabel = "N", description = "How many of the slowest nodes to list. Default: 10.")
    private int top = 10;

    @Mixin
    private DeviceOptions device;

    private record Result(
            Map<String, NdArray> inputs, Timing.Latency latency, double throughput, List<NodeProfile> nodes) {}

    @Override
    public void run() {
        requireUsage(seconds > 0 && seconds <= DAY, "--seconds must be above 0, and a day at most");
        requireUsage(top >= 0, "--top cannot be negative");
        Result result = measure();
        report(() -> text(result), json -> fill(json, result));
    }

    private Result measure() {
        try (var bars = new Bars(err());
                var core = Core.create()) {
            var compiler = device.compiler(core, source, fixed ? source.shapes : Shapes.NONE, bars);
            Timing timing;
            Timing.Latency latency;
            try (var model = compiler.apply(UnaryOperator.identity())) {
                Map<String, NdArray> inputs = files.isEmpty()
                        ? SampleInputs.of(model.inputs(), fixed ? Shapes.NONE : source.shapes)
                        : ArrayFiles.read(files, model.inputs());
                timing = new Timing(inputs, Duration.ofNanos((long) (seconds * 1e9)), bars);
                latency = timing.latency(model);
            }
            double throughput;
            try (var model = compiler.apply(CompileOptions::throughput)) {
                throughput = timing.throughput(model);
            }
            try (var model = compiler.apply(CompileOptions::profiling)) {
                return new Result(timing.inputs(), latency, throughput, timing.nodes(model));
            }
        }
    }

    private String text(Result result) {
        var facts = new TextTable(2, "Device", device.device + ", " + precision() + " precision");
        result.inputs().forEach((name, array) -> facts.add("Input", name + ": " + array.type() + array.shape()));
        Timing.Latency latency = result.latency();
        facts.add(
                "Latency",
                format(
                        "%.3f ms median, %.3f least, %.3f at the 95th percentile, of %d calls",
                        latency.median(), latency.min(), latency.p95(), latency.calls()));
        facts.add("Throughput", format("%.1f calls a second", result.throughput()));
        double total = result.nodes().stream().mapToDouble(Bench::millis).sum();
        var nodes = new TextTable(3, "Node", "Type", "Kernel", "ms", "Share");
        for (NodeProfile node : result.nodes().stream().limit(top).toList()) {
            String share = format("%.1f%%", total == 0 ? 0 : 100 * millis(node) / total);
            nodes.add(node.name(), node.type(), node.kernel(), format("%.3f", millis(node)), share);
        }
        return facts + (top == 0 ? "" : "\n" + nodes);
    }

    private void fill(ObjectNode json, Result result) {
        ArrayNode inputs =
                json.put("device", device.device).put("precision", precision()).putArray("inputs");
        result.inputs().forEach((name, array) -> describe(inputs, name, array.type(), array.shape()));
        json.putObject("latency_ms")
                .put("median", result.latency().median())
                .put("min", result.latency().min())
                .put("p95", result.latency().p95())
                .put("calls", result.latency().calls());
        ArrayNode nodes = json.put("calls_per_second", result.throughput()).putArray("nodes");
        for (NodeProfile node : result.nodes()) {
            nodes.addObject()
                    .put("name", node.name())
                    .put("type", node.type())
                    .put("kernel", node.kernel())
                    .put("ms", millis(node));
        }
    }

    private String precision() {
        return device.precision.name().toLowerCase(Locale.ROOT);
    }

    private static double millis(NodeProfile node) {
        return node.time().toNanos() / 1e6;
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private static String format(String pattern, Object... values) {
        return String.format(Locale.ROOT, pattern, values);
    }
}
