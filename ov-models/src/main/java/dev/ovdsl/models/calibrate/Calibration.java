package dev.ovdsl.models.calibrate;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.models.calibrate.Layer.Quantized;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.edit.Editor;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Makes a model's MatMuls and convolutions compute in 8 bits, with ranges taken from samples that it runs on the CPU.
///
///     Calibration.Result fast = Calibration.fromTexts(core, model, checkpoint, Path.of("texts.txt"));
///     System.out.println(fast.report());
///
/// Some samples are set aside to measure the error. While that is too large, the noisiest layers are left out, and
/// only have their weights compressed.
public final class Calibration {
    /// The relative error of an output that is accepted by default. For vectors it is a cosine of 0.995.
    public static final double TOLERANCE = 0.1;

    private static final int ONE_SET_ASIDE_IN = 5;
    private static final int MOST_SET_ASIDE = 64;

    /// The quantised model, and how it compares with the original.
    public record Result(Model model, Report report) {}

    /// @param quantized the layers that compute in 8 bits
    /// @param leftOut the layers that only have 8-bit weights
    /// @param errors for each float output, on the `checked` samples
    /// @param setAside whether those took no part in finding the ranges, which needs 5 samples or more
    public record Report(
            List<String> quantized,
            List<String> leftOut,
            Map<String, Deviation> errors,
            int checked,
            boolean setAside) {
        /// A few lines for a person.
        @Override
        public String toString() {
            var text = new StringBuilder("Calibrated %s of %s layers to int8"
                    .formatted(quantized.size(), quantized.size() + leftOut.size()));
            if (!leftOut.isEmpty()) {
                text.append("\n  too sensitive, so with int8 weights only: ").append(String.join(", ", leftOut));
            }
            String samples = setAside ? "samples set aside" : "calibration samples";
            errors.forEach(
                    (output, error) -> text.append("\n  %s: %s, on %s %s".formatted(output, error, checked, samples)));
            return text.toString();
        }
    }

    private Calibration() {}

    /// Calibrates a text model on a UTF-8 file with one text on each line.
    public static Result fromTexts(Core core, Model model, Checkpoint checkpoint, Path texts) {
        return fromTexts(core, model, checkpoint, TextSamples.read(texts));
    }

    /// Calibrates a text model, with the checkpoint's tokenizer.
    public static Result fromTexts(Core core, Model model, Checkpoint checkpoint, List<String> texts) {
        return int8(core, model, TextSamples.encode(model, checkpoint, texts));
    }

    /// Calibrates any model on inputs like those that it will meet.
    public static Result int8(Core core, Model model, List<Map<String, NdArray>> samples) {
        return int8(core, model, samples, TOLERANCE);
    }

    /// Like [#int8(Core, Model, List)], accepting this relative error.
    public static Result int8(Core core, Model model, List<Map<String, NdArray>> samples, double tolerance) {
        Problem.require(samples != null && !samples.isEmpty(), "Calibration needs at least one sample");
        Problem.require(tolerance >= 0, "The tolerance must be 0 or more, not %s", tolerance);
        List<Layer> layers =
                model.nodes().stream().flatMap(node -> Layer.of(node).stream()).toList();
        Problem.require(
                !layers.isEmpty(),
                "\"%s\" has no MatMul or convolution with float weights to calibrate; is it compressed already?",
                model.name());
        var observed = new ArrayList<Map<String, NdArray>>();
        var aside = new ArrayList<Map<String, NdArray>>();
        int stride = Math.max(ONE_SET_ASIDE_IN, samples.size() / MOST_SET_ASIDE);
        for (int i = 1; i <= samples.size(); i++) {
            (i % stride == 0 ? aside : observed).add(samples.get(i - 1));
        }
        observe(core, model, layers, observed);
        List<Quantized> chosen = quietestFirst(layers);
        List<Map<String, NdArray>> checks = aside.isEmpty() ? observed : aside;
        try (var original = core.compile(model, "CPU")) {
            for (int dropped = Math.ceilDiv(chosen.size(), 16); ; dropped *= 2) {
                Model result = Compression.int8(replace(model, chosen)).model();
                Map<String, Deviation> errors = compare(core, original, result, checks);
                if (chosen.isEmpty()
                        || errors.values().stream().allMatch(error -> error.relativeError() <= tolerance)) {
                    List<Layer> done = chosen.stream().map(Quantized::layer).toList();
                    return new Result(
                            result,
                            new Report(
                                    names(model, layers, done, true),
                                    names(model, layers, done, false),
                                    errors,
                                    checks.size(),
                                    !aside.isEmpty()));
                }
                chosen = chosen.subList(0, Math.max(0, chosen.size() - dropped));
            }
        }
    }

    private static void observe(Core core, Model model, List<Layer> layers, List<Map<String, NdArray>> samples) {
        Editor editor = Editor.of(model).keepOutputs();
        for (int i = 0; i < layers.size(); i++) {
            Layer layer = layers.get(i);
            editor.addOutput(
                    "seen " + i,
                    Channels.summary(Tensor.of(editor.value(layer.input()))
                            .reshape(-1, layer.seen().size())));
        }
        try (var probe = core.compile(editor.build(), "CPU")) {
            for (Map<String, NdArray> sample : samples) {
                Map<String, NdArray> summaries = probe.run(sample);
                for (int i = 0; i < layers.size(); i++) {
                    layers.get(i).seen().add(Objects.requireNonNull(summaries.get("seen " + i)));
                }
            }
        }
    }

    private static List<Quantized> quietestFirst(List<Layer> layers) {
        return layers.parallelStream()
                .filter(layer -> layer.seen().isUsable())
                .map(Layer::quantize)
                .filter(quantized -> Double.isFinite(quantized.noise()))
                .sorted(Comparator.comparingDouble(Quantized::noise))
                .toList();
    }

    private static Model replace(Model model, List<Quantized> chosen) {
        Editor editor = Editor.of(model);
        for (Quantized quantized : chosen) {
            Layer layer = quantized.layer();
            editor.replace(
                    layer.use().user().output(), _ -> quantized.build().apply(Tensor.of(editor.value(layer.input()))));
        }
        return editor.build();
    }

    private static Map<String, Deviation> compare(
            Core core, CompiledModel original, Model result, List<Map<String, NdArray>> samples) {
        var sums = new LinkedHashMap<String, Deviation.Sum>();
        result.outputs().stream()
                .filter(port -> port.type().isFloat())
                .forEach(port -> sums.put(port.name(), new Deviation.Sum()));
        try (var quantized = core.compile(result, "CPU")) {
            for (Map<String, NdArray> sample : samples) {
                Map<String, NdArray> expected = original.run(sample);
                Map<String, NdArray> actual = quantized.run(sample);
                sums.forEach((name, sum) ->
                        sum.add(Objects.requireNonNull(expected.get(name)), Objects.requireNonNull(actual.get(name))));
            }
        }
        var errors = new LinkedHashMap<String, Deviation>();
        sums.forEach((name, sum) -> errors.put(name, sum.total()));
        return Collections.unmodifiableMap(errors);
    }

    private static List<String> names(Model model, List<Layer> layers, List<Layer> done, boolean wanted) {
        return layers.stream()
                .filter(layer -> done.contains(layer) == wanted)
                .map(layer -> model.nameOf(layer.use().user()))
                .toList();
    }
}
