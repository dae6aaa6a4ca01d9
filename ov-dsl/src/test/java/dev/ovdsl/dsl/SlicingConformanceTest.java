package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.I32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** NumPy's own answers for reading; assigning must write exactly the positions that were read. */
class SlicingConformanceTest {
    @ParameterizedTest(name = "dynamic: {0}")
    @ValueSource(booleans = {false, true})
    void everyCase(boolean dynamic) throws IOException {
        Path file = Path.of(System.getProperty("ovdsl.shared"), "conformance/tensor/slicing.jsonl");
        assumeTrue(Files.exists(file), () -> "Skipped: the conformance cases are not at " + file);
        for (String line : Files.readAllLines(file)) {
            check(Json.parse(line, "slicing"), dynamic);
        }
    }

    private static void check(JsonNode test, boolean dynamic) {
        long[] shape = longs(test.get("shape"));
        String index = test.get("index").asText();
        Shape declared = Shape.of(shape);
        if (test.has("error")) {
            Tensor x = new Graph("slicing").input("x", I32, declared);
            assertThatThrownBy(() -> x.get(index), "%s", test).isInstanceOf(OvException.class);
            assertThatThrownBy(() -> x.set(index, 1), "%s", test).isInstanceOf(OvException.class);
            return;
        }
        NdArray input =
                NdArray.of(I32, LongStream.range(0, declared.elements().value()).toArray(), shape);
        long[] picked = longs(test.at("/get/value"));
        NdArray part = NdArray.of(I32, picked, longs(test.at("/get/shape")));
        var g = new Graph("slicing");
        int free = shape.length == 0 ? 0 : Math.floorMod(index.hashCode(), shape.length);
        Tensor x = g.input("x", I32, dynamic && shape.length > 0 ? declared.with(free, Dim.named("n")) : declared);
        assertThat(dynamic || x.get(index).shape().equals(part.shape()))
                .as("%s", test)
                .isTrue();
        g.output("get", x.get(index))
                .output("set", x.set(index, g.constant(part).add(1000)))
                .output("fill", x.set(index, -1));
        long[] written = input.toLongArray();
        long[] filled = input.toLongArray();
        for (long position : picked) {
            written[(int) position] += 1000;
            filled[(int) position] = -1;
        }
        try (var compiled = Cpu.CORE.compile(g.build(), "CPU")) {
            assertThat(compiled.run(Map.of("x", input)))
                    .as("%s", test)
                    .containsEntry("get", part)
                    .containsEntry("set", NdArray.of(I32, written, shape))
                    .containsEntry("fill", NdArray.of(I32, filled, shape));
        }
    }

    private static long[] longs(JsonNode array) {
        return array.valueStream().mapToLong(JsonNode::asLong).toArray();
    }
}
