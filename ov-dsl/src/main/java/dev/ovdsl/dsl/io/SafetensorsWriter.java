package dev.ovdsl.dsl.io;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.Content;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.TreeMap;

/// Lays out a safetensors file. The header keeps the order of an ordered map and sorts any other,
/// so that the bytes are the same on every run. Wide types come first in the data, which aligns
/// every tensor.
final class SafetensorsWriter implements Content {
    private final Map<String, NdArray> arrays;
    private final Map<String, String> metadata;

    SafetensorsWriter(Map<String, NdArray> arrays, Map<String, String> metadata) {
        arrays.forEach(SafetensorsWriter::check);
        this.arrays = arrays instanceof SequencedMap || arrays instanceof Safetensors ? arrays : new TreeMap<>(arrays);
        this.metadata = new TreeMap<>(metadata);
    }

    private static void check(String name, NdArray array) {
        String problem;
        if (name == null || array == null) {
            problem = "its name or its array is null";
        } else if (name.equals(SafetensorsReader.METADATA)) {
            problem = "the name is reserved";
        } else if (SafetensorsTypes.nameOf(array.type()) == null) {
            problem = "the format has no type for " + array.type();
        } else if (!SafetensorsTypes.fillsBytes(array.type(), array.size())) {
            problem = array.size() + " elements of " + array.type() + " do not fill whole bytes";
        } else {
            return;
        }
        throw new OvException("cannot write \"" + name + "\" as safetensors: " + problem);
    }

    @Override
    public void writeTo(FileChannel channel) throws IOException {
        List<Map.Entry<String, NdArray>> layout = new ArrayList<>(arrays.entrySet());
        layout.sort(Comparator.comparingInt(entry -> -entry.getValue().type().bits()));
        Map<String, Long> offsets = new HashMap<>();
        long end = 0;
        for (Map.Entry<String, NdArray> entry : layout) {
            offsets.put(entry.getKey(), end);
            end += entry.getValue().bytes().byteSize();
        }
        byte[] header = header(offsets);
        NdArray.wrap(new long[] {header.length}).writeTo(channel);
        NdArray.wrap(header).writeTo(channel);
        for (Map.Entry<String, NdArray> entry : layout) {
            entry.getValue().writeTo(channel);
        }
    }

    private byte[] header(Map<String, Long> offsets) throws IOException {
        var header = new ByteArrayOutputStream();
        try (JsonGenerator json = Json.FACTORY.createGenerator(header)) {
            json.writeStartObject();
            if (!metadata.isEmpty()) {
                json.writeObjectFieldStart(SafetensorsReader.METADATA);
                for (Map.Entry<String, String> entry : metadata.entrySet()) {
                    json.writeStringField(entry.getKey(), entry.getValue());
                }
                json.writeEndObject();
            }
            for (Map.Entry<String, NdArray> entry : arrays.entrySet()) {
                json.writeFieldName(entry.getKey());
                describe(json, entry.getValue(), offsets.getOrDefault(entry.getKey(), 0L));
            }
            json.writeEndObject();
        }
        while (header.size() % Long.BYTES != 0) {
            header.write(' ');
        }
        return header.toByteArray();
    }

    private static void describe(JsonGenerator json, NdArray array, long begin) throws IOException {
        json.writeStartObject();
        json.writeStringField("dtype", SafetensorsTypes.nameOf(array.type()));
        json.writeFieldName("shape");
        json.writeArray(array.dims(), 0, array.rank());
        json.writeFieldName("data_offsets");
        json.writeArray(new long[] {begin, begin + array.bytes().byteSize()}, 0, 2);
        json.writeEndObject();
    }
}
