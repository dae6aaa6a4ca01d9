package dev.ovdsl.dsl.fuzz;

import static dev.ovdsl.ops.ElementType.F32;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.base.Stopwatch;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.Einx;
import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.dsl.io.Npy;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/// Input past each stated limit, and small input that asks for huge work. [LimitsTest] runs it in a JVM of its own.
/// It prints how long each refusal took.
record Excesses(Path dir) {
    public static void main(String[] arguments) throws IOException {
        var excesses = new Excesses(Path.of(arguments[0]));
        excesses.xml();
        excesses.graphs();
        excesses.arrays();
        excesses.configs();
        patterns();
    }

    private void xml() throws IOException {
        String net = "<net version='11'>";
        refused("64 deep", ir(net + "<layers><layer id='0' type='If' version='opset8'><body>".repeat(100_000)));
        refused("256 deep", ir(net + "<a>".repeat(1_000_000)));
        for (String start : List.of("<a b='", "<!--", "<![CDATA[", "<a")) {
            refused("16000000 bytes", ir(repeated("model.xml", net + start, 120_000_000, _ -> "x".repeat(1000))));
        }
        refused("20000 attributes", ir(net + "<a" + each(1_000_000, i -> " a" + i + "=''")));
        for (String piece : List.of("<a#/>", "<a b#=''/>", "<a xmlns:p#='u'/>", "<?a# ?>")) {
            refused("20000 different", ir(net + each(1_000_000, i -> piece.replace("#", "" + i))));
        }
    }

    private void graphs() throws IOException {
        String split = export(
                        "2",
                        x -> Tensor.of(Opset.call("Split", List.of(x, 0), Map.of("num_splits", 2))
                                .getFirst()))
                .replace("shape=\"2\"", "shape=\"?\"");
        refused("at most 65536", ir(split.replace("splits=\"2", "splits=\"2147483647")));
        refused("lists only 2", ir(split.replace("splits=\"2", "splits=\"65536")));
        refused("longer than", ir(split.replace("splits=\"2", "splits=\"" + "2".repeat(10_000_000))));
        refused("64 axes", ir(split.replace("shape=\"?", "shape=\"" + "1,".repeat(5_000_000) + 1)));
        refused("model.xml:", ir(split.replace("shape=\"\"", "shape=\"1000000,1000000\"")));
        refused("model.xml:", ir(split.replace("shape=\"\"", "shape=\"4294967296,4294967296\"")));

        refused("12 deep", ir(export("?,?", x -> nestedLoops(x, 13))));
        String loops = export("?,?,?,?,?,?", x -> nestedLoops(x, 12));
        refused("too many rounds", ir(loops.replace("?,?,?,?,?,?", "1,1,1,1,1,1")));
    }

    /// Each loop starts from `x`, and hands a longer first axis on to the next axis, so that its search for the carried
    /// shape takes a round for each axis, and repeats that of the loop inside.
    private static Tensor nestedLoops(Tensor x, int depth) {
        int rank = x.shape().rank();
        int[] rotation = IntStream.range(0, rank).map(axis -> (axis + 1) % rank).toArray();
        return Flow.repeat(9, x, (_, carried) -> {
            Tensor inner = depth == 1 ? carried : nestedLoops(x.add(carried.sum()), depth - 1);
            return Tensor.concat(List.of(carried, carried), 0)
                    .transpose(rotation)
                    .add(inner.sum());
        });
    }

    private void arrays() throws IOException {
        String tensor = "{\"a\":{\"dtype\":\"F32\",\"data_offsets\":[0,0],\"shape\":[%s]}}";
        refused("100000000", safetensors("{}", 100_000_001));
        refused("arrays.safetensors", safetensors("{}", Long.MAX_VALUE));
        refused("64", safetensors(tensor.formatted("1,".repeat(1_000_000) + 0)));
        refused("\"a\"", safetensors(tensor.formatted("4294967296,4294967296")));
        refused("\"a\"", safetensors(tensor.formatted("1000000,1000000")));
        refused("3000000", safetensors(tensor.formatted("{},".repeat(2_000_000))));
        refused("nest", safetensors(tensor.formatted("[".repeat(1_000_000))));

        String array = "{'descr': '%s', 'fortran_order': True, 'shape': (%s), }";
        refused("10000", npy(array.formatted("<f4", " ".repeat(60_000))));
        refused("64", npy(array.formatted("<f4", "1,".repeat(65))));
        refused("array.npy", npy(array.formatted("<f4", "1000000,1000000")));
        refused("array.npy", npy(array.formatted("<U99999999", "1000,")));
    }

    private void configs() throws IOException {
        Path file = dir.resolve("config.json");
        refused("nest", json(Files.writeString(file, "[".repeat(1_000_000))));
        refused("3000000", json(Files.writeString(file, "[" + "{\"a\":{}},".repeat(1_000_000))));
        refused("3000000", json(Files.writeString(file, "{" + each(1_600_000, "\"%x\":\"x\","::formatted))));
        refused("config.json", json(Files.writeString(file, "\"" + "x".repeat(30_000_000))));
        refused("3000000", json(repeated("config.json", "{", 99_000_000, i -> "\"" + "k".repeat(50) + i + "\":0,")));
        refused("20000000", json(repeated("config.json", "[", 99_000_000, Excesses::longStringAtTheEnd)));
        refused("100000000", json(sparse(file, new byte[] {'{'}, 1L << 32)));
    }

    private static void patterns() {
        Tensor x = input("2");
        Tensor wide = input("1,".repeat(63) + 1);
        refused("2048 characters", () -> Einx.id("a ".repeat(10_000_000), x));
        refused("32 deep", () -> Einx.id("[(".repeat(500), x));
        refused("1024 axes", () -> Einx.id("a -> a (b...)", x, Map.of("b", Collections.nCopies(100_000, 1))));
        refused("1024 axes", () -> Einx.solveShapes("a..., " + "(a...) ".repeat(30), wide, null));
        var square = Map.of("b", Collections.nCopies(1000, Collections.nCopies(1000, 1)));
        refused("1024 axes", () -> Einx.id("a -> a ((b...)...)", x, square));
        refused("4096", () -> Einx.id("a -> a" + " (1 + 1)".repeat(60), x));
        refused("4096 characters", () -> x.get(":,".repeat(10_000_000)));
        refused("64 axes", () -> x.get("None,".repeat(800)));
    }

    private static void refused(String cause, ThrowingCallable work) {
        var watch = Stopwatch.createStarted();
        Throwable refusal = catchThrowable(work);
        System.out.println(watch + "\t" + cause);
        assertThat(refusal).isInstanceOf(OvException.class).hasMessageContaining(cause);
    }

    private static String each(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(joining());
    }

    private static Tensor input(String shape) {
        return new Graph("excess").input("x", F32, Shape.parse(shape));
    }

    private String export(String shape, UnaryOperator<Tensor> program) throws IOException {
        var g = new Graph("excess");
        Path xml = dir.resolve("model.xml");
        Ir.write(
                g.output("y", program.apply(g.input("x", F32, Shape.parse(shape))))
                        .build(),
                xml);
        return Files.readString(xml);
    }

    private ThrowingCallable ir(String xml) throws IOException {
        return ir(Files.writeString(dir.resolve("model.xml"), xml));
    }

    private static ThrowingCallable ir(Path file) {
        return () -> Ir.read(file);
    }

    private static ThrowingCallable json(Path file) {
        return () -> Json.read(file);
    }

    private ThrowingCallable safetensors(String header) throws IOException {
        return safetensors(header, header.length());
    }

    private ThrowingCallable safetensors(String header, long statedLength) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(8 + header.length()).order(LITTLE_ENDIAN);
        bytes.putLong(statedLength).put(header.getBytes(ISO_8859_1));
        Path file = sparse(dir.resolve("arrays.safetensors"), bytes.array(), 8 + Math.min(statedLength, 1 << 27));
        return () -> Safetensors.read(file);
    }

    private ThrowingCallable npy(String header) throws IOException {
        String length = "" + (char) (header.length() & 0xFF) + (char) (header.length() >> 8);
        Path file = Files.writeString(dir.resolve("array.npy"), "\u0093NUMPY\1\0" + length + header, ISO_8859_1);
        return () -> Npy.read(file);
    }

    /// Piece `i` of a list that has 75 MB of short strings before one that is too long.
    private static String longStringAtTheEnd(int i) {
        String text = "x".repeat(1000);
        return i < 75_000 ? '"' + text + "\"," : i == 75_000 ? "\"" : i < 98_000 ? text : "\"]" + text;
    }

    /// A text too long for the heap.
    private Path repeated(String name, String start, int length, IntFunction<String> piece) throws IOException {
        try (var out = Files.newBufferedWriter(dir.resolve(name))) {
            out.write(start);
            for (int i = 0, written = 0; written < length; i++) {
                String text = piece.apply(i);
                out.write(text);
                written += text.length();
            }
        }
        return dir.resolve(name);
    }

    private static Path sparse(Path file, byte[] start, long length) throws IOException {
        try (var out = new RandomAccessFile(Files.write(file, start).toFile(), "rw")) {
            out.setLength(length);
        }
        return file;
    }
}
