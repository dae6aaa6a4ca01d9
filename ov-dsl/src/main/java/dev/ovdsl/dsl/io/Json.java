package dev.ovdsl.dsl.io;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.GitLfs;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/// Reads JSON into Jackson's tree, with errors that name the file, line and column.
///
/// A byte-order mark and Python's `NaN` and `Infinity` are accepted; a repeated key is refused.
/// No `ObjectMapper` is started, as that takes longer than a whole export. A node's `toString`
/// starts one, so prefer `asText` outside error messages.
public final class Json {
    static final long MAX_BYTES = 100_000_000;
    private static final long MAX_TOKENS = 3_000_000;
    private static final int MAX_DEPTH = 200;
    private static final int LFS_POINTER_BYTES = 64;

    static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .disable(JsonFactory.Feature.INTERN_FIELD_NAMES)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxDocumentLength(MAX_BYTES)
                    .maxTokenCount(MAX_TOKENS)
                    .maxNestingDepth(MAX_DEPTH)
                    .build())
            .build();
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    /// A text that can be read more than once.
    interface Bytes {
        InputStream open() throws IOException;
    }

    private interface Pass<T> {
        T over(JsonParser parser) throws IOException;
    }

    private Json() {}

    /// The value in `file`.
    public static JsonNode read(Path file) {
        try (var in = Files.newInputStream(file)) {
            if (Files.size(file) > MAX_BYTES) {
                throw new OvException(file + " is larger than the limit of " + MAX_BYTES + " bytes for JSON");
            }
            GitLfs.refusePointer(file, MemorySegment.ofArray(in.readNBytes(LFS_POINTER_BYTES)));
            return parse(() -> Files.newInputStream(file), Files.size(file), file.toString());
        } catch (IOException e) {
            throw SafeFiles.failure("read", file, e);
        }
    }

    /// The value in `file`, which must be an object.
    public static ObjectNode readObject(Path file) {
        if (read(file) instanceof ObjectNode object) {
            return object;
        }
        throw new OvException(file + " must hold a JSON object: { ... }");
    }

    /// The value in `text`. Errors call it `source`.
    public static JsonNode parse(String text, String source) {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        return parse(() -> new ByteArrayInputStream(bytes), bytes.length, source);
    }

    /// A text that could have too many tokens is skimmed first: their tree would fill a small heap before the refusal.
    static JsonNode parse(Bytes bytes, long size, String source) {
        if (size > MAX_TOKENS) {
            parse(bytes, source, parser -> parser.nextToken() == null ? parser : parser.skipChildren());
        }
        return parse(bytes, source, Json::document);
    }

    private static <T> T parse(Bytes bytes, String source, Pass<T> pass) {
        try (InputStream in = bytes.open();
                JsonParser parser = FACTORY.createParser(in)) {
            try {
                return pass.over(parser);
            } catch (JsonProcessingException e) {
                JsonLocation at = e.getLocation() != null ? e.getLocation() : parser.currentLocation();
                throw new OvException(
                        "%s, line %s, column %s: invalid JSON: %s"
                                .formatted(source, at.getLineNr(), at.getColumnNr(), reason(e)),
                        e);
            }
        } catch (IOException e) {
            throw new OvException("cannot read " + source + ": " + e.getMessage(), e);
        }
    }

    // Without the parts that speak of Jackson's own settings.
    private static String reason(JsonProcessingException e) {
        return e.getOriginalMessage().replaceAll("Source: [^;]*; |, from `[^`]*`", "");
    }

    private static JsonNode document(JsonParser parser) throws IOException {
        if (parser.nextToken() == null) {
            throw new JsonParseException(parser, "it is empty");
        }
        JsonNode root = value(parser);
        if (parser.nextToken() != null) {
            throw new JsonParseException(parser, "there is more after the end of the value");
        }
        return root;
    }

    private static JsonNode value(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case START_OBJECT -> object(parser);
            case START_ARRAY -> array(parser);
            case VALUE_STRING -> NODES.textNode(parser.getText());
            case VALUE_NUMBER_INT -> integer(parser);
            case VALUE_NUMBER_FLOAT -> NODES.numberNode(parser.getDoubleValue());
            case VALUE_TRUE, VALUE_FALSE -> NODES.booleanNode(parser.getBooleanValue());
            default -> NODES.nullNode();
        };
    }

    private static JsonNode integer(JsonParser parser) throws IOException {
        return switch (parser.getNumberType()) {
            case INT -> NODES.numberNode(parser.getIntValue());
            case LONG -> NODES.numberNode(parser.getLongValue());
            default -> NODES.numberNode(parser.getBigIntegerValue());
        };
    }

    private static ObjectNode object(JsonParser parser) throws IOException {
        ObjectNode object = NODES.objectNode();
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String key = parser.currentName();
            if (object.has(key)) {
                throw new JsonParseException(
                        parser, "the key \"" + key + "\" appears twice", parser.currentTokenLocation());
            }
            parser.nextToken();
            object.set(key, value(parser));
        }
        return object;
    }

    private static ArrayNode array(JsonParser parser) throws IOException {
        ArrayNode array = NODES.arrayNode();
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            array.add(value(parser));
        }
        return array;
    }
}
