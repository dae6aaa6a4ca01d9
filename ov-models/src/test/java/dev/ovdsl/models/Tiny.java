package dev.ovdsl.models;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The small random checkpoints that src/test/python/make_tiny_checkpoints.py made with transformers. */
public final class Tiny {
    private Tiny() {}

    public static Path folder(String variant) {
        return Path.of("src/test/resources/tiny", variant);
    }

    static Model model(String variant) {
        return Models.load(folder(variant).toString());
    }

    static Safetensors expected(String variant) {
        return Safetensors.read(folder(variant).resolve("expected.safetensors"));
    }

    /** Copies a variant's weights and config into {@code dir}, with the settings in {@code changes} replaced. */
    public static String edited(String variant, Path dir, String changes) {
        ObjectNode config = Json.readObject(folder(variant).resolve("config.json"));
        config.setAll((ObjectNode) Json.parse("{" + changes.replace('\'', '"') + "}", "changes"));
        Safetensors.write(dir.resolve(Safetensors.FILE), Safetensors.read(folder(variant)));
        try {
            Files.writeString(dir.resolve("config.json"), config.toString());
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
        return dir.toString();
    }

    /** A decoder's inputs for rows without padding that follow {@code past} tokens. */
    static Map<String, NdArray> step(NdArray ids, long past) {
        long rows = ids.dims()[0];
        long tokens = ids.dims()[1];
        return new HashMap<>(Map.of(
                "input_ids", ids,
                "attention_mask",
                        NdArray.of(
                                LongStream.generate(() -> 1)
                                        .limit(rows * (past + tokens))
                                        .toArray(),
                                rows,
                                past + tokens),
                "position_ids",
                        NdArray.of(
                                LongStream.range(0, rows * tokens)
                                        .map(i -> past + i % tokens)
                                        .toArray(),
                                rows,
                                tokens),
                "beam_idx", NdArray.of(IntStream.range(0, (int) rows).toArray(), rows)));
    }
}
