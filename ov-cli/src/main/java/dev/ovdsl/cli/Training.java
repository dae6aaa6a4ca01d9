package dev.ovdsl.cli;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.hub.Hub;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/// The run from which the scripts record the JVM's ahead-of-time cache, in a scratch folder. Every later start finds
/// the classes that it touches loaded and linked.
public final class Training {
    private static final String COMMIT = "0".repeat(40);
    private static final List<String> COMMANDS = List.of(
            "--help",
            "export bert --out exported",
            "export bert --out exported",
            "export bert --out fixed --shape batch=1,tokens=8 --weights f16",
            "export llama --out decoder --weights int8",
            "export exported --out served --server ovms --json",
            "inspect exported",
            "draw decoder --out decoder.html",
            "devices",
            "bench exported --seconds 0.01");

    private Training() {}

    /// Runs the subcommands on tiny models.
    public static void main(String[] args) throws IOException {
        TinyCheckpoints.writeBert(Path.of("bert"));
        TinyCheckpoints.writeLlama(Path.of("llama"));
        openFromCache();
        buildAndRun();
        var out = new PrintWriter(System.out, true, System.out.charset());
        for (String command : COMMANDS) {
            Main.run(out, out, command.split(" "));
        }
    }

    /// What a program that builds a model of its own goes through.
    private static void buildAndRun() throws IOException {
        var g = new Graph("own");
        Tensor x = g.input("x", F32, Shape.of("batch", 2));
        Tensor h = x.matmul(new float[][] {{1, 2}, {3, 4}})
                .add(1)
                .relu()
                .sub(new float[] {1, 2})
                .div(2);
        Model model = g.output("y", h.unsqueeze(1).square().sum(-1).mul(0.5).softmax(-1))
                .build();
        Ir.write(model, Files.createTempDirectory(Path.of(""), "own").resolve("own.xml"));
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            IO.println("Ran " + model + ": " + compiled.run(Map.of("x", NdArray.of(new float[] {1, 2}, 1, 2))));
        }
    }

    /// What a Hugging Face name goes through when its files are here already.
    private static void openFromCache() throws IOException {
        Path model = Path.of("hub", "models--tiny--bert");
        TinyCheckpoints.writeBert(model.resolve("snapshots").resolve(COMMIT));
        Files.writeString(Files.createDirectory(model.resolve("refs")).resolve("main"), COMMIT);
        Hub hub = Hub.fromEnvironment().withCache(Path.of("hub")).withOffline(true);
        Checkpoint.open("tiny/bert", hub).weights();
    }
}
