package dev.ovdsl.dsl.io;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.util.ByteBufferBackedInputStream;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.GitLfs;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/// Reads and checks one safetensors file: an 8-byte length, a JSON header, then the data.
final class SafetensorsReader {
    static final String METADATA = "__metadata__";
    private static final int MAX_RANK = 64;
    private static final String DOWNLOAD_AGAIN = "; if its download was cut short, fetch it again";

    private record Range(String name, long begin, long end) implements Comparable<Range> {
        @Override
        public int compareTo(Range other) {
            return begin != other.begin ? Long.compare(begin, other.begin) : Long.compare(end, other.end);
        }
    }

    private final MappedFile file;
    private final long dataStart;
    private final List<Range> ranges = new ArrayList<>();

    private SafetensorsReader(MappedFile file) {
        this.file = file;
        this.dataStart = Long.BYTES + headerLength();
    }

    static Safetensors read(Path path) {
        MappedFile file = MappedFile.open(path);
        GitLfs.refusePointer(path, file.bytes());
        return new SafetensorsReader(file).read();
    }

    private Safetensors read() {
        ByteBuffer json =
                file.bytes().asSlice(Long.BYTES, dataStart - Long.BYTES).asByteBuffer();
        JsonNode header = Json.parse(
                () -> new ByteBufferBackedInputStream(json.duplicate()), json.remaining(), file.path() + ", header");
        if (!header.isObject()) {
            throw error("the header is not a JSON object");
        }
        Map<String, NdArray> arrays = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : header.properties()) {
            if (!entry.getKey().equals(METADATA)) {
                arrays.put(entry.getKey(), array(entry.getKey(), entry.getValue()));
            }
        }
        checkTiling();
        return new Safetensors(arrays, metadata(header.path(METADATA)));
    }

    private long headerLength() {
        if (file.size() < Long.BYTES) {
            throw error("its " + file.size() + " bytes are too few for a safetensors file" + DOWNLOAD_AGAIN);
        }
        ByteBuffer start = file.bytes().asSlice(0, Long.BYTES).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        long length = start.getLong(0);
        if (length < 0 || length > Json.MAX_BYTES) {
            boolean zip = start.get(0) == 'P' && start.get(1) == 'K';
            throw error(
                    zip
                            ? "this is a zip archive, such as PyTorch's pickle; convert it to safetensors"
                            : "this is no safetensors file: it claims a header of %s bytes, and the limit is %s"
                                    .formatted(Long.toUnsignedString(length), Json.MAX_BYTES));
        }
        if (length > file.size() - Long.BYTES) {
            throw error("the file is truncated inside its header of " + length + " bytes" + DOWNLOAD_AGAIN);
        }
        return length;
    }

    private NdArray array(String name, JsonNode entry) {
        if (!entry.path("dtype").isTextual()) {
            throw error(name, "\"dtype\" is missing or not a string");
        }
        String dtype = entry.path("dtype").asText();
        ElementType type = SafetensorsTypes.typeOf(dtype);
        if (type == null) {
            throw error(name, "the dtype " + dtype + " has no OpenVINO element type");
        }
        long[] shape = sizes(name, entry, "shape");
        Range range = range(name, sizes(name, entry, "data_offsets"));
        NdArray array;
        try {
            array = NdArray.wrap(type, file.bytes().asSlice(dataStart + range.begin, range.end - range.begin), shape);
        } catch (OvException e) {
            throw error(name, String.valueOf(e.getMessage()));
        }
        if (array.bytes().byteSize() != range.end - range.begin || !SafetensorsTypes.fillsBytes(type, array.size())) {
            throw error(name, type + "" + array.shape() + " does not fill its " + (range.end - range.begin) + " bytes");
        }
        ranges.add(range);
        return NdArray.mapped(type, file, dataStart + range.begin, shape);
    }

    private Range range(String name, long[] offsets) {
        if (offsets.length != 2 || offsets[0] > offsets[1]) {
            throw error(name, "\"data_offsets\" must be a begin and an end, in that order");
        }
        long available = file.size() - dataStart;
        if (offsets[1] > available) {
            throw error(
                    name,
                    "the file is truncated: the tensor ends at byte %s of the data, which has only %s%s"
                            .formatted(offsets[1], available, DOWNLOAD_AGAIN));
        }
        return new Range(name, offsets[0], offsets[1]);
    }

    private long[] sizes(String name, JsonNode entry, String key) {
        JsonNode list = entry.path(key);
        if (!list.isArray()) {
            throw error(name, "\"" + key + "\" is missing or not a list");
        }
        if (list.size() > MAX_RANK) {
            throw error(name, "\"" + key + "\" has " + list.size() + " entries, and the limit is " + MAX_RANK);
        }
        var sizes = new long[list.size()];
        for (int i = 0; i < sizes.length; i++) {
            JsonNode size = list.get(i);
            if (!size.isIntegralNumber() || !size.canConvertToLong() || size.longValue() < 0) {
                throw error(name, "entry " + i + " of \"" + key + "\" is not a whole number from 0 to 2^63 - 1");
            }
            sizes[i] = size.longValue();
        }
        return sizes;
    }

    // With no gaps, a file cannot hide anything between its tensors.
    private void checkTiling() {
        Collections.sort(ranges);
        long end = 0;
        for (Range range : ranges) {
            if (range.begin != end) {
                String fault = range.begin < end ? "overlaps the tensor before it" : "leaves a gap before it";
                throw error(range.name, "it " + fault + ": it begins at " + range.begin + ", not " + end);
            }
            end = range.end;
        }
        if (dataStart + end != file.size()) {
            throw error((file.size() - dataStart - end) + " bytes at the end belong to no tensor");
        }
    }

    private Map<String, String> metadata(JsonNode node) {
        if (!node.isObject() && !node.isMissingNode() && !node.isNull()) {
            throw error(METADATA + " is not a JSON object");
        }
        Map<String, String> metadata = new LinkedHashMap<>();
        for (Map.Entry<String, JsonNode> entry : node.properties()) {
            if (!entry.getValue().isTextual()) {
                throw error("\"" + entry.getKey() + "\" in " + METADATA + " is not a string");
            }
            metadata.put(entry.getKey(), entry.getValue().asText());
        }
        return metadata;
    }

    private OvException error(String tensor, String problem) {
        return error("tensor \"" + tensor + "\": " + problem);
    }

    private OvException error(String problem) {
        return new OvException(file.path() + ": " + problem);
    }
}
