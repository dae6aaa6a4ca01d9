package dev.ovdsl.dsl.io;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.Links;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.AbstractMap;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// The arrays of a safetensors checkpoint: an unmodifiable map by name, in the file's order.
///
/// The arrays are mapped, so reading costs only the header, whatever the size of the file.
public final class Safetensors extends AbstractMap<String, NdArray> {
    /// The usual name of a checkpoint in one file.
    public static final String FILE = "model.safetensors";

    /// The usual name of the index of a checkpoint in shards.
    public static final String INDEX = "model.safetensors.index.json";

    private final Map<String, NdArray> arrays;
    private final Map<String, String> metadata;

    Safetensors(Map<String, NdArray> arrays, Map<String, String> metadata) {
        this.arrays = Collections.unmodifiableMap(arrays);
        this.metadata = Collections.unmodifiableMap(metadata);
    }

    /// Reads a safetensors file, an index of shards (`*.json`), or a folder with one of them.
    public static Safetensors read(Path path) {
        Path file = Files.isDirectory(path) ? locate(path) : path;
        return file.toString().endsWith(".json") ? ShardIndex.read(file).load() : SafetensorsReader.read(file);
    }

    /// Writes `arrays` to `file`, replacing an earlier file only once the new one is whole.
    public static void write(Path file, Map<String, NdArray> arrays) {
        write(file, arrays, Map.of());
    }

    /// Writes `arrays` to `file`, with free text in its header.
    public static void write(Path file, Map<String, NdArray> arrays, Map<String, String> metadata) {
        SafeFiles.replace(file, new SafetensorsWriter(arrays, metadata));
    }

    /// The files that an index refers to, relative to its folder.
    public static List<String> shards(Path index) {
        return ShardIndex.read(index).shards();
    }

    /// The checkpoint in `folder`: [#FILE], else [#INDEX], else the only index or file there is.
    public static Path locate(Path folder) {
        for (String usual : List.of(FILE, INDEX)) {
            if (Files.exists(folder.resolve(usual))) {
                return Links.requireInside(folder, folder.resolve(usual));
            }
        }
        List<String> names = visibleNames(folder);
        for (String ending : List.of(".safetensors.index.json", ".safetensors")) {
            List<String> found =
                    names.stream().filter(name -> name.endsWith(ending)).toList();
            if (found.size() == 1) {
                return Links.requireInside(folder, folder.resolve(found.getFirst()));
            }
            if (!found.isEmpty()) {
                throw new OvException(
                        folder + " has neither " + FILE + " nor " + INDEX + "; name one of " + found + " instead");
            }
        }
        throw missing(folder.toString(), names.stream().anyMatch(name -> name.startsWith("pytorch_model")));
    }

    /// The error for a folder or repository without safetensors, which may have PyTorch's pickle.
    public static OvException missing(String place, boolean hasPickle) {
        return new OvException(
                hasPickle
                        ? place + " has its weights only as pytorch_model.bin, a Python pickle, which is not read;"
                                + " convert it to safetensors by loading it in transformers and calling save_pretrained"
                        : place + " has no weights: neither " + FILE + " nor " + INDEX);
    }

    private static List<String> visibleNames(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw SafeFiles.failure("list", folder, e);
        }
    }

    /// The header's free text. For shards, that of all their headers.
    public Map<String, String> metadata() {
        return metadata;
    }

    @Override
    public @Nullable NdArray get(@Nullable Object name) {
        return arrays.get(name);
    }

    @Override
    public boolean containsKey(@Nullable Object name) {
        return arrays.containsKey(name);
    }

    @Override
    public Set<Entry<String, NdArray>> entrySet() {
        return arrays.entrySet();
    }
}
