package dev.ovdsl.dsl.io;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.Links;
import dev.ovdsl.ops.files.SafeFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;

/// The index of a sharded checkpoint: which file holds each tensor.
record ShardIndex(Path file, Map<String, String> shardByTensor) {

    static ShardIndex read(Path file) {
        JsonNode weightMap = Json.read(file).path("weight_map");
        if (!weightMap.isObject()) {
            throw new OvException(file + " is no index of safetensors shards: it has no \"weight_map\" object");
        }
        Map<String, String> shardByTensor = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : weightMap.properties()) {
            JsonNode shard = entry.getValue();
            if (!shard.isTextual() || !SafeFiles.staysInside(shard.asText())) {
                throw new OvException("%s: the shard of \"%s\", %s, is not a file inside the index's folder"
                        .formatted(file, entry.getKey(), shard));
            }
            shardByTensor.put(entry.getKey(), shard.asText());
        }
        return new ShardIndex(file, shardByTensor);
    }

    List<String> shards() {
        return List.copyOf(new LinkedHashSet<>(shardByTensor.values()));
    }

    Safetensors load() {
        Map<String, Safetensors> opened = new HashMap<>();
        Map<String, NdArray> arrays = new LinkedHashMap<>();
        Map<String, String> metadata = new LinkedHashMap<>();
        for (Map.Entry<String, String> entry : shardByTensor.entrySet()) {
            Safetensors shard = opened.get(entry.getValue());
            if (shard == null) {
                shard = open(entry.getValue());
                opened.put(entry.getValue(), shard);
                metadata.putAll(shard.metadata());
            }
            NdArray array = shard.get(entry.getKey());
            if (array == null) {
                throw new OvException("%s puts \"%s\" in %s, which has no such tensor"
                        .formatted(file, entry.getKey(), entry.getValue()));
            }
            arrays.put(entry.getKey(), array);
        }
        return new Safetensors(arrays, metadata);
    }

    private Safetensors open(String shard) {
        Path path = file.resolveSibling(shard);
        if (!Files.exists(path)) {
            throw new OvException(file + " lists the shard " + shard + ", which is missing; fetch it too");
        }
        return SafetensorsReader.read(Links.requireBeside(file, path));
    }
}
