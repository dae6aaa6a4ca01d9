package dev.ovdsl.dsl.fuzz;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/// `Ir.read`. An input is the XML, a zero byte and the weights.
final class IrTarget implements Target {
    private static final List<BiFunction<Graph, Tensor, Tensor>> PROGRAMS = List.of(
            (_, x) -> x.mul(2).relu().softmax(-1),
            (_, x) -> x.get("1:, ::-2, None").gather(new int[] {0, 1}, 1),
            (_, x) -> x.reshape(x.size("batch"), -1, 2).sort(1),
            (_, x) -> x.matmul(new float[4][2]).cumSum(0),
            (_, x) -> Tensor.of(
                    Opset.call("Split", List.of(x, 1), Map.of("num_splits", 2)).getLast()),
            (g, x) -> g.variable("state", new float[] {1}).assign(x.get("0, :1")),
            (g, x) -> Flow.ifElse(g.input("flag", BOOLEAN, Shape.SCALAR), x::relu, x::abs),
            (_, x) -> Flow.repeat(3, x, (_, carried) -> carried.relu()),
            (_, x) -> Flow.scan(x.get("0"), x, (sum, row) -> new Flow.Step(sum.add(row), row))
                    .output());

    @Override
    public boolean accepts(byte[] input, Path dir) throws IOException {
        String[] parts = new String(input, ISO_8859_1).split("\0", 2);
        Path xml = Files.writeString(dir.resolve("model.xml"), parts[0], ISO_8859_1);
        Files.writeString(dir.resolve("model.bin"), parts.length > 1 ? parts[1] : "", ISO_8859_1);
        return Target.succeeds(dir.resolve("model.").toString(), () -> Ir.read(xml));
    }

    @Override
    public List<byte[]> seeds(Path dir) throws IOException {
        var seeds = new ArrayList<byte[]>();
        Path xml = dir.resolve("seed.xml");
        for (var program : PROGRAMS) {
            var g = new Graph("seed");
            Tensor x = g.input("x", F32, Shape.of("batch", 4));
            Ir.write(g.output("y", program.apply(g, x)).build(), xml);
            // Without what the reader skips, more mutations hit what it reads.
            String graph = Files.readString(xml).replaceAll("\n\\s*|<dim>[^<]*</dim>| precision=\"\\w+\"", "");
            seeds.add((graph + '\0' + Files.readString(dir.resolve("seed.bin"), ISO_8859_1)).getBytes(ISO_8859_1));
        }
        return seeds;
    }

    @Override
    public List<String> words() {
        var words = new ArrayList<>(Opset.names());
        for (ElementType type : ElementType.values()) {
            words.add(type.toString());
        }
        words.addAll(List.of(
                "?",
                "..",
                "...",
                ",1",
                "dynamic",
                "true",
                "extension",
                "<dim>1</dim>",
                "<port id=\"1\"/>",
                "<rt_info>",
                "</rt_info>",
                " axis=\"1\"",
                " names=\"a,b\"",
                "<!DOCTYPE net>",
                "&#10;"));
        return words;
    }
}
