package dev.ovdsl.dsl.serve;

import static dev.ovdsl.ops.ElementType.*;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Variable;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Small models to publish. As a program, it publishes one a number of times. */
final class Served {
    private Served() {}

    public static void main(String[] args) {
        for (int i = 0; i < Integer.parseInt(args[1]); i++) {
            for (Server server : Server.values()) {
                server.publish(scale(2, 1 + i % 2), Path.of(args[0], server.name()), "m");
            }
            System.out.println(i);
        }
    }

    static Model scale(float factor, Object width) {
        var g = new Graph("scale");
        return g.output("y", g.input("x", F32, Shape.of("batch", width)).mul(factor))
                .build();
    }

    static Model through(ElementType type, Shape shape) {
        var g = new Graph("through");
        return g.output("same", g.input("odd", type, shape)).build();
    }

    static Model stateful(String... inputs) {
        var g = new Graph("stateful");
        Variable total = g.variable("total", new float[] {0});
        var sum = total.read();
        for (String input : inputs) {
            sum = sum.add(g.input(input, F32, Shape.of(1)));
        }
        total.assign(sum);
        return g.output("logits", sum).build();
    }

    static List<String> names(Path folder) throws IOException {
        try (var files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
