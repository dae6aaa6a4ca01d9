package dev.ovdsl.benchmarks;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Suppliers;
import dev.ovdsl.cli.Main;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.dsl.draw.Drawing;
import dev.ovdsl.dsl.einx.Einx;
import dev.ovdsl.dsl.io.Npy;
import dev.ovdsl.dsl.process.Filter;
import dev.ovdsl.dsl.process.Processing;
import dev.ovdsl.dsl.serve.Server;
import dev.ovdsl.models.calibrate.Calibration;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.compress.Compression;
import dev.ovdsl.ops.edit.Editor;
import dev.ovdsl.ops.edit.Sizes;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.Core;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/// Public features, each as the works `1 NAME` and `10 NAME`: a tenth of the named size, and all of it.
///
/// The argument is a scratch folder.
final class Features {
    private static final int WIDTH = 64;

    private final Map<String, Callable<?>> works = new LinkedHashMap<>();
    private final Path folder;

    private Features(Path folder) {
        this.folder = folder;
    }

    static void main(String[] args) throws Exception {
        var features = new Features(Path.of(args[0]));
        features.building();
        features.models();
        features.commands();
        features.running();
        Contender.serve(features.works, Map::of);
    }

    private void building() {
        steps("einx", (h, _) -> Einx.softmax("b [c]", Einx.id("b (p q) -> b (q p)", h, Map.of("p", 4))));
        steps("Slicing", (h, _) -> h.set(":, 1:9", h.get(":, 16:32:2")));
        steps("Simplifying", (h, _) -> h.transpose(1, 0).transpose(1, 0).relu().add(h.relu()));
    }

    private void models() {
        onModel("A pass", Passes::simplify);
        onModel("Fixing a size", model -> Sizes.fix(model, "batch=2"));
        onModel("Summary", model -> model.summary().toString());
        onModel("Drawing as HTML", Drawing::html);
        onModel("Drawing as DOT", Drawing::dot);
        onModel("Compression to f16", Compression::f16);
        onModel("Compression to int8", Compression::int8);
        onModel("Compression to int4", Compression::int4);
        onModel("Publishing", model -> Server.OVMS.publish(model, folder.resolve("ovms" + System.nanoTime()), "chain"));
        add("Editing each of # layers", 1000, layers -> {
            Model model = network(layers);
            return () -> {
                var editor = Editor.of(model);
                for (int layer = 0; layer < layers; layer++) {
                    editor.replace(
                            "layer" + layer + "/out", value -> Tensor.of(value).mul(2));
                }
                return editor.build();
            };
        });
    }

    private void commands() {
        command("inspect");
        command("draw", "--out", folder.resolve("drawing.html").toString());
        command("export", "--out", folder.resolve("export").toString());
        Path x = folder.resolve("x.npy");
        Npy.write(x, NdArray.allocate(F32, 1, WIDTH));
        command("run", "--in", "x=" + x);
        command("bench", "--seconds", "0.01");
    }

    private void running() {
        var core = Core.create();
        CompiledModel relu = core.compile(chain(1, (h, _) -> h.relu()), "CPU");
        add("Calibrating # layers", 100, layers -> {
            Model model = network(layers);
            var samples = IntStream.range(0, 10)
                    .mapToObj(seed -> Map.of(
                            "x",
                            NdArray.of(F32, new Random(seed).doubles(8 * WIDTH).toArray(), 8, WIDTH)))
                    .toList();
            return () -> Calibration.int8(core, model, samples, 1);
        });
        CompiledModel resize = core.compile(resizing(), "CPU");
        add("Resizing an image of # rows", 10_000, rows -> {
            var inputs = Map.of("image", NdArray.allocate(U8, rows, 1000, 3));
            return () -> resize.run(inputs);
        });
        // Even a tenth of these arrays is larger than the processor's caches.
        add("# rows of 256 bytes in and out", 2_000_000, rows -> {
            var inputs = Map.of("x", NdArray.allocate(F32, rows, WIDTH));
            return () -> relu.run(inputs);
        });
        add("Casting # values to f16", 150_000_000, values -> {
            var array = NdArray.allocate(F32, values);
            return () -> array.cast(F16);
        });
        add("200 calls from each of # threads", 40, threads -> {
            var inputs = Map.of("x", NdArray.allocate(F32, 1, WIDTH));
            var pool = Executors.newFixedThreadPool(threads);
            Callable<Object> calls =
                    Executors.callable(() -> Collections.nCopies(200, inputs).forEach(relu::run));
            return () -> pool.invokeAll(Collections.nCopies(threads, calls)).stream()
                    .map(Future::resultNow)
                    .toList();
        });
    }

    private void steps(String name, BiFunction<Tensor, Integer, Tensor> step) {
        add(name + ", # steps", 2000, count -> () -> chain(count, step));
    }

    private void onModel(String name, Function<Model, ?> feature) {
        add(name + ", # layers", 1000, layers -> {
            Model model = network(layers);
            return () -> feature.apply(model);
        });
    }

    private void command(String name, String... options) {
        add("`ovdsl " + name + "`, # layers", 500, layers -> {
            Path xml = folder.resolve(layers + ".xml");
            Ir.write(Sizes.fix(network(layers), "batch=1"), xml);
            var args = new ArrayList<>(List.of(name, xml.toString()));
            args.addAll(List.of(options));
            return () -> succeed(args);
        });
    }

    private static int succeed(List<String> args) {
        int status = Main.run(
                new PrintWriter(Writer.nullWriter()),
                new PrintWriter(System.err, true, UTF_8),
                args.toArray(String[]::new));
        if (status != 0) {
            throw new IllegalStateException(args + " ended with status " + status);
        }
        return status;
    }

    /// The `#` of the title stands for the size. A work is prepared when it is first called, while warming up.
    private void add(String title, int size, IntFunction<Callable<?>> prepare) {
        for (int tenths : List.of(1, 10)) {
            Supplier<Callable<?>> work = Suppliers.memoize(() -> prepare.apply(size / 10 * tenths));
            works.put(
                    tenths + " " + title.replace("#", String.format(Locale.ROOT, "%,d", size)),
                    () -> work.get().call());
        }
    }

    private static Model resizing() {
        var g = new Graph("image");
        return Processing.of(g.output("y", g.input("image", F32, Shape.of(1, 3, 224, 224)))
                        .build())
                .input(
                        "image",
                        in -> in.type(U8).layout("HWC").resize(Filter.BICUBIC).scale(255))
                .build();
    }

    private static Model network(int layers) {
        var weights = Weights.random(0);
        return chain(
                layers,
                (h, layer) -> h.matmul(weights.at(layer).get("weight", WIDTH, WIDTH))
                        .relu()
                        .named("out"));
    }

    private static Model chain(int steps, BiFunction<Tensor, Integer, Tensor> step) {
        var g = new Graph("chain");
        Tensor h = g.input("x", F32, Shape.of("batch", WIDTH));
        for (int index = 0; index < steps; index++) {
            try (var _ = g.scope("layer" + index)) {
                h = step.apply(h, index);
            }
        }
        return g.output("y", h).build();
    }
}
