package dev.ovdsl.ops;

import static dev.ovdsl.ops.ElementType.*;
import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I4;
import static dev.ovdsl.ops.ElementType.U4;
import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.testing.Programs;
import java.lang.foreign.MemorySegment;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// Compares the codecs with OpenVINO's Convert and, for bf16, f8e4m3 and f8e5m2, whose rounding in OpenVINO
/// is not always to the nearest value, with ml_dtypes.
@Tag("python")
class PackingOracleTest {
    private static final int COUNT = 40_000;
    private static final String SCRIPT = """
            import sys, numpy as np, openvino as ov, ml_dtypes
            from openvino import opset13 as ops
            def tensor(name, path):
                t = ov.Tensor(getattr(ov.Type, name), [int(sys.argv[1])])
                t.data.view(np.uint8)[:] = np.fromfile(path, np.uint8)
                return t
            def convert(t, name):
                out = ov.Tensor(getattr(ov.Type, name), t.shape)
                assert ops.convert(ops.parameter(t.shape, t.element_type), out.element_type).evaluate([out], [t])
                return out.data.view(np.uint8)
            exact = {"bf16": ml_dtypes.bfloat16, "f8e5m2": ml_dtypes.float8_e5m2, "f8e4m3": ml_dtypes.float8_e4m3fn}
            for name in sys.argv[2:]:
                convert(tensor(name, name + ".bits"), "f32").tofile(name + ".decoded")
                floats = tensor("f32", "floats")
                if name in exact:
                    floats.data.astype(exact[name]).view(np.uint8).tofile(name + ".encoded")
                elif name == "nf4":  # made only from f16
                    convert(ov.Tensor(floats.data.astype(np.float16)), name).tofile(name + ".encoded")
                elif name[0] == "f":
                    convert(floats, name).tofile(name + ".encoded")
            """;

    @Test
    void decodesAndRoundsAsTheReferencesDo(@TempDir Path dir) throws Exception {
        var types = List.of(U1, U2, U3, U4, U6, I4, NF4, F4E2M1, F8E4M3, F8E5M2, F8E8M0, F16, BF16);
        var random = new Random(7);
        var floats = new float[COUNT];
        for (int i = 0; i < COUNT; i++) {
            // Short significands give many ties.
            int bits = 1 + random.nextInt(20);
            floats[i] = Math.scalb((float) random.nextInt(-1 << bits, 1 << bits), random.nextInt(-12, 9) - bits);
        }
        Files.write(dir.resolve("floats"), NdArray.of(floats).bytes().toArray(JAVA_BYTE));
        ProcessBuilder python = Programs.python("-c", SCRIPT, COUNT);
        for (ElementType type : types) {
            var noise = new byte[(int) type.byteSize(COUNT)];
            random.nextBytes(noise);
            Files.write(dir.resolve(type + ".bits"), noise);
            python.command().add(type.irName());
        }
        Programs.output(python.directory(dir.toFile()));

        for (ElementType type : types) {
            assertSame(type, read(type, dir.resolve(type + ".bits")), read(F32, dir.resolve(type + ".decoded")));
            if (type.isFloat()) {
                NdArray source = NdArray.of(floats).cast(type == NF4 ? F16 : F32);
                assertSame(type, source.cast(type), read(type, dir.resolve(type + ".encoded")));
            }
        }
    }

    private static void assertSame(ElementType type, NdArray actual, NdArray expected) {
        for (int i = 0; i < COUNT; i++) {
            if (Double.compare(actual.getDouble(i), expected.getDouble(i)) != 0) {
                assertThat(actual.getString(i)).as("%s, element %s", type, i).isEqualTo(expected.getString(i));
            }
        }
    }

    private static NdArray read(ElementType type, Path file) throws Exception {
        return NdArray.wrap(type, MemorySegment.ofArray(Files.readAllBytes(file)), COUNT);
    }
}
