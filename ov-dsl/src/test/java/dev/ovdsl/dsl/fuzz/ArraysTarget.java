package dev.ovdsl.dsl.fuzz;

import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ovdsl.dsl.io.Npy;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// `Safetensors.read` and `Npy.read`. An input that starts with NumPy's mark is a `.npy` file, and any other a
/// safetensors file.
final class ArraysTarget implements Target {
    @Override
    public boolean accepts(byte[] input, Path dir) throws IOException {
        boolean npy = input.length > 0 && input[0] == (byte) 0x93;
        Path file = Files.write(dir.resolve(npy ? "array.npy" : "arrays.safetensors"), withHeaderLength(input, npy));
        // Printing reads the elements.
        return Target.succeeds(file.toString(), () -> (npy ? Npy.read(file) : Safetensors.read(file)).toString());
    }

    /// A mutation seldom keeps the stated length of the header right. An input that states 0 gets it filled in.
    private static byte[] withHeaderLength(byte[] input, boolean npy) {
        ByteBuffer bytes = ByteBuffer.wrap(input.clone()).order(LITTLE_ENDIAN);
        String text = new String(input, ISO_8859_1);
        if (input.length >= 10 && npy && bytes.getShort(8) == 0) {
            bytes.putShort(8, (short) (text.indexOf('\n', 10) - 9));
        } else if (input.length >= 10 && !npy && bytes.getLong(0) == 0) {
            bytes.putLong(0, text.lastIndexOf('}') - 7L);
        }
        return bytes.array();
    }

    @Override
    public List<byte[]> seeds(Path dir) throws IOException {
        NdArray floats = NdArray.of(new float[] {1, 2, 3, 4, 5, 6}, 2, 3);
        NdArray empty = NdArray.allocate(ElementType.I64, 0, 2);
        Path file = dir.resolve("seed");
        var seeds = new ArrayList<byte[]>();
        Safetensors.write(file, Map.of("a", floats, "b", empty), Map.of("format", "pt"));
        seeds.add(Files.readAllBytes(file));
        for (NdArray array : List.of(floats, empty, NdArray.of(new String[] {"a", "bc"}, 2))) {
            Npy.write(file, array);
            seeds.add(Files.readAllBytes(file));
        }
        for (String header : List.of(
                "\0\0\0\0\0\0\0\0{\"a\":{\"dtype\":\"F16\",\"shape\":[2,1],\"data_offsets\":[0,4]}}abcd",
                "\0\0\0\0\0\0\0\0{\"a\":{\"dtype\":\"U8\",\"shape\":[0,2,2],\"data_offsets\":[0,0]}}",
                "\u0093NUMPY\1\0\0\0{'descr': '>i2', 'fortran_order': True, 'shape': (2, 2), }\nabcdefgh",
                "\u0093NUMPY\1\0\0\0{'descr': '<U1', 'fortran_order': True, 'shape': (0, 2), }\n")) {
            seeds.add(header.getBytes(ISO_8859_1));
        }
        return seeds;
    }

    @Override
    public List<String> words() {
        return List.of(("\"dtype\": \"shape\": \"data_offsets\": \"__metadata__\": null true NaN 1e9 [] {} ,0 \\ud800"
                        + " BOOL BF16 F4 F8_E4M3 F8_E8M0 I64 U8 C64 <f8 >f2 |b1 |u1 <U0 |S3 |O True False (),")
                .split(" "));
    }
}
