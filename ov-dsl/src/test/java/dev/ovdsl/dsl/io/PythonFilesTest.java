package dev.ovdsl.dsl.io;

import static dev.ovdsl.ops.ElementType.*;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.testing.Programs;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("python")
class PythonFilesTest {
    private static final String SCRIPT = """
            import numpy as np
            from safetensors.numpy import load_file, save_file
            arrays = load_file("java.safetensors")
            for name, array in arrays.items():
                assert (array == np.arange(24).reshape(2, 3, 4).astype(array.dtype)).all()
                same = np.load(name + ".npy")
                assert same.dtype == array.dtype and (same == array).all()
                np.save(name + ".npy", np.asfortranarray(array.astype(array.dtype.newbyteorder(">"))))
            save_file(arrays, "python.safetensors")
            np.save("text.npy", np.char.upper(np.load("text.npy")))
            """;

    @Test
    void filesPassBothWays(@TempDir Path dir) throws Exception {
        Map<String, NdArray> arrays = new HashMap<>();
        for (ElementType type : List.of(BOOLEAN, F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64)) {
            arrays.put(
                    type.irName(),
                    NdArray.of(LongStream.range(0, 24).toArray(), 2, 3, 4).cast(type));
        }
        arrays.forEach((name, array) -> Npy.write(dir.resolve(name + ".npy"), array));
        Npy.write(dir.resolve("text.npy"), NdArray.of(new String[] {"é", "abc"}));
        Safetensors.write(dir.resolve("java.safetensors"), arrays);

        Programs.output(Programs.python("-c", SCRIPT).directory(dir.toFile()));

        assertThat(Safetensors.read(dir.resolve("python.safetensors"))).isEqualTo(arrays);
        arrays.forEach((name, array) ->
                assertThat(Npy.read(dir.resolve(name + ".npy"))).isEqualTo(array));
        assertThat(Npy.read(dir.resolve("text.npy")).toStringArray()).containsExactly("É", "ABC");
    }
}
