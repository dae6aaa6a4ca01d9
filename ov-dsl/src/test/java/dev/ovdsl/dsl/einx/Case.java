package dev.ovdsl.dsl.einx;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One call that einx answered. An argument is an array, a number, a shape, or null for a shape to be found. */
record Case(JsonNode json) {
    String op() {
        return json.get("op").asText();
    }

    String pattern() {
        return json.get("pattern").asText();
    }

    boolean isRefused() {
        return json.has("error");
    }

    boolean onlySolves() {
        return op().startsWith("solve") || op().equals("matches");
    }

    Class<? extends EinxException> error() {
        return switch (json.get("error").asText()) {
            case "SyntaxError" -> SyntaxException.class;
            case "RankError" -> RankException.class;
            case "AxisSizeError" -> AxisSizeException.class;
            case "SemanticError" -> SemanticException.class;
            default -> throw new AssertionError(json.get("error"));
        };
    }

    Map<String, Object> sizes() {
        return members(json.get("sizes"));
    }

    List<Object> args() {
        return json.get("args").valueStream().map(Case::argument).toList();
    }

    List<NdArray> outputs() {
        return json.get("outputs").valueStream().map(Case::array).toList();
    }

    Object result() {
        return plain(json.get("result"));
    }

    private static Object argument(JsonNode arg) {
        if (arg.has("scalar")) {
            return arg.get("scalar").numberValue();
        }
        if (arg.has("value")) {
            return array(arg);
        }
        return arg.get("shape").isNull() ? null : Shape.ofSizes(dims(arg));
    }

    private static NdArray array(JsonNode array) {
        double[] values =
                array.get("value").valueStream().mapToDouble(JsonNode::asDouble).toArray();
        return NdArray.of(values, dims(array))
                .cast(ElementType.parse(array.get("type").asText()));
    }

    private static long[] dims(JsonNode array) {
        return array.get("shape").valueStream().mapToLong(JsonNode::asLong).toArray();
    }

    private static Map<String, Object> members(JsonNode object) {
        var members = new HashMap<String, Object>();
        object.forEachEntry((name, value) -> members.put(name, plain(value)));
        return members;
    }

    private static Object plain(JsonNode value) {
        return switch (value.getNodeType()) {
            case OBJECT -> members(value);
            case ARRAY -> value.valueStream().map(Case::plain).toList();
            case BOOLEAN -> value.asBoolean();
            default -> value.asLong();
        };
    }

    @Override
    public String toString() {
        var shapes =
                json.get("args").valueStream().map(arg -> String.valueOf(arg.has("scalar") ? arg : arg.get("shape")));
        return "%s \"%s\" %s %s".formatted(json.get("id").asText(), pattern(), shapes.toList(), json.get("sizes"));
    }
}
