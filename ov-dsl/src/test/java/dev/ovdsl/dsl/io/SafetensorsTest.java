package dev.ovdsl.dsl.io;

import static dev.ovdsl.ops.ElementType.*;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SafetensorsTest {
    private static final NdArray ONE = NdArray.of(new float[] {1, 2, 3});
    private static final NdArray TWO = NdArray.of(new long[] {4});

    @TempDir
    Path dir;

    @Test
    void keepsOrderBitsAndMetadata() throws IOException {
        Map<String, NdArray> arrays = new LinkedHashMap<>();
        arrays.put("z \"quoted\" é", NdArray.of(new boolean[] {true, false, true}));
        arrays.put("half", ONE.cast(BF16));
        arrays.put("empty", NdArray.allocate(F32, 0, 3));
        arrays.put("four", NdArray.of(F4E2M1, new double[] {1, -6}));
        arrays.put("scalar", TWO);
        Path file = dir.resolve("new folder/w.safetensors");
        Safetensors.write(file, arrays, Map.of("format", "pt"));

        Safetensors read = Safetensors.read(file.getParent());
        assertThat(read).containsExactlyEntriesOf(arrays);
        assertThat(read.metadata()).containsExactly(Map.entry("format", "pt"));
        assertThat(read.get("scalar").region().orElseThrow().offset() % 8).isZero();

        byte[] first = Files.readAllBytes(file);
        Safetensors.write(file, read, read.metadata());
        assertThat(file).hasBinaryContent(first);
        assertThat(file.getParent().toFile().list()).containsExactly("w.safetensors");
    }

    @Test
    void aRefusedWriteKeepsTheEarlierFile() {
        Path file = dir.resolve("w.safetensors");
        Safetensors.write(file, Map.of("a", ONE));
        assertThatThrownBy(() -> Safetensors.write(file, Map.of("a", ONE.cast(U4))))
                .hasMessageContaining("u4");
        assertThatThrownBy(() -> Safetensors.write(file, Map.of("__metadata__", ONE)))
                .hasMessageContaining("reserved");
        assertThat(Safetensors.read(file)).containsEntry("a", ONE);
    }

    @Test
    void readsShardsThroughLinks() throws IOException {
        Safetensors.write(dir.resolve("blobs/1"), Map.of("a", ONE));
        Safetensors.write(dir.resolve("snapshots/c/two.safetensors"), Map.of("b", TWO));
        Files.createSymbolicLink(dir.resolve("snapshots/c/one.safetensors"), Path.of("../../blobs/1"));
        Path index = dir.resolve("snapshots/c").resolve(Safetensors.INDEX);
        Files.writeString(index, json("{'weight_map': {'b': 'two.safetensors', 'a': 'one.safetensors'}}"));
        assertThat(Safetensors.read(index.getParent())).containsExactly(Map.entry("b", TWO), Map.entry("a", ONE));

        Files.writeString(index, json("{'weight_map': {'b': 'one.safetensors'}}"));
        refused(index, "no such tensor");
        Files.createSymbolicLink(index.resolveSibling("up"), dir);
        Safetensors.write(dir.resolve("private"), Map.of("b", TWO));
        Files.writeString(index, json("{'weight_map': {'b': 'up/private'}}"));
        assertThatThrownBy(() -> Safetensors.read(index))
                .hasMessageContainingAll("private", "outside the model's folder");
        Files.writeString(index, json("{'weight_map': {'b': 'three.safetensors'}}"));
        refused(index, "three.safetensors, which is missing");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../x", "/x", "a/../../x", "..\\\\x", "C:x", "", "a\\u0000"})
    void aShardCannotLeaveTheFolder(String shard) throws IOException {
        Files.writeString(dir.resolve(Safetensors.INDEX), json("{'weight_map': {'a': '" + shard + "'}}"));
        refused(dir, "not a file inside");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'a':{'dtype':'U8','shape':[2],'data_offsets':[1,3]}}                      | 3 | gap
            {'a':{'dtype':'U8','shape':[2],'data_offsets':[0,2]}}                      | 3 | belong to no tensor
            {'a':{'dtype':'U8','shape':[2],'data_offsets':[0,2]}}                      | 1 | truncated
            {'a':{'dtype':'U8','shape':[2],'data_offsets':[0,3]}}                      | 3 | does not fill
            {'a':{'dtype':'F32','shape':[2],'data_offsets':[0,3]}}                     | 3 | need 8 bytes
            {'a':{'dtype':'F4','shape':[3],'data_offsets':[0,2]}}                      | 2 | does not fill
            {'a':{'dtype':'U8','shape':[0],'data_offsets':[2,1]}}                      | 2 | a begin and an end
            {'a':{'dtype':'U8','shape':[-1],'data_offsets':[0,0]}}                     | 0 | whole number
            {'a':{'dtype':'U8','shape':[1.0],'data_offsets':[0,1]}}                    | 1 | whole number
            {'a':{'dtype':'U8','shape':[4294967296,4294967296],'data_offsets':[0,0]}}  | 0 | too many elements
            {'a':{'dtype':'C64','shape':[],'data_offsets':[0,8]}}                      | 8 | C64
            {'a':{'dtype':'U8','data_offsets':[0,1]}}                                  | 1 | "shape" is missing
            {'a':1}                                                                    | 0 | "dtype" is missing
            {'a':{},'a':{}}                                                            | 0 | appears twice
            {'__metadata__':{'n':1}}                                                   | 0 | not a string
            []                                                                         | 0 | not a JSON object
            {'a':{'dtype':'I16','shape':[],'data_offsets':[0,2]},'b':{'dtype':'U8','shape':[],'data_offsets':[1,2]}} | 2 | overlaps
            """)
    void refusesWhatTheReferenceReaderRefuses(String header, int dataBytes, String message) throws IOException {
        byte[] text = json(header).getBytes(UTF_8);
        var bytes = ByteBuffer.allocate(8 + text.length + dataBytes).order(ByteOrder.LITTLE_ENDIAN);
        refused(
                Files.write(
                        dir.resolve("bad.safetensors"),
                        bytes.putLong(text.length).put(text).array()),
                message);
    }

    @Test
    void ordinaryMistakesNameTheWayOut() throws IOException {
        refused(dir, "has no weights");
        refused(Files.writeString(dir.resolve("pytorch_model.bin"), "PK\3\4 pickled"), "zip archive");
        refused(dir, "only as pytorch_model.bin");
        Files.writeString(dir.resolve(Safetensors.FILE), "version https://git-lfs.github.com/spec/v1\noid sha256:0\n");
        refused(dir, "git lfs pull");
    }

    @Test
    void damagedFilesGiveOnlyOurErrors() throws IOException {
        Safetensors.write(dir.resolve("good"), Map.of("a", ONE, "b", TWO), Map.of("k", "v"));
        byte[] good = Files.readAllBytes(dir.resolve("good"));
        for (int length = 0; length < good.length; length++) {
            refused(Files.write(dir.resolve("cut" + length), Arrays.copyOf(good, length)), "cut short");
        }
        var random = new Random(3);
        int refusals = 0;
        for (int round = 0; round < 1000; round++) {
            byte[] bytes = good.clone();
            bytes[random.nextInt(bytes.length)] = (byte) random.nextInt();
            try {
                Safetensors.read(Files.write(dir.resolve("damaged" + round), bytes));
            } catch (OvException e) {
                assertThat(e).hasMessageContaining("damaged" + round);
                refusals++;
            }
        }
        assertThat(refusals).isGreaterThan(500);
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static void refused(Path path, String message) {
        assertThatThrownBy(() -> Safetensors.read(path))
                .isInstanceOf(OvException.class)
                .hasMessageContainingAll(path.toString(), message);
    }
}
