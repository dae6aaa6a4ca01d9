package dev.ovdsl.models.architectures;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.activation.ActivationOps;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A checkpoint's JSON settings. Every error names the file and the key. A null value counts as absent.
public final class Config {
    private static final Map<String, UnaryOperator<Tensor>> ACTIVATIONS = Map.of(
            "gelu", Tensor::gelu,
            "gelu_python", Tensor::gelu,
            "gelu_new", Tensor::geluTanh,
            "gelu_fast", Tensor::geluTanh,
            "gelu_pytorch_tanh", Tensor::geluTanh,
            "quick_gelu", x -> x.mul(x.mul(1.702).sigmoid()),
            // The bare op, which fuses into the layer before it.
            "relu", x -> Tensor.of(ActivationOps.relu(x)),
            "silu", Tensor::silu,
            "swish", Tensor::silu,
            "tanh", Tensor::tanh);

    private final JsonNode json;
    private final String place;

    private Config(JsonNode json, String place) {
        this.json = json;
        this.place = place;
    }

    /// Reads a file that holds one object.
    public static Config read(Path file) {
        return new Config(Json.readObject(file), file.toString());
    }

    /// Reads a file that holds a list of objects.
    public static List<Config> readList(Path file) {
        JsonNode list = Json.read(file);
        Problem.require(
                list.isArray() && list.valueStream().allMatch(JsonNode::isObject),
                "%s must hold a list of objects",
                file);
        return list.valueStream()
                .map(entry -> new Config(entry, file.toString()))
                .toList();
    }

    /// Whether the key has a value.
    public boolean has(String key) {
        return json.hasNonNull(key);
    }

    /// The object under a key; empty if there is none.
    public Config at(String key) {
        return new Config(
                has(key) ? value(key, JsonNode::isObject, "an object") : json.path(key), place + ", in " + key);
    }

    /// Whether the value under a key is an object.
    public boolean hasObject(String key) {
        return json.path(key).isObject();
    }

    /// The number of entries in the object or list under a key; 0 if there is none.
    public int count(String key) {
        return json.path(key).size();
    }

    /// A positive whole number that must be there.
    public int size(String key) {
        return value(key, Config::isSize, "a positive whole number").intValue();
    }

    /// A positive whole number.
    public int size(String key, int fallback) {
        return has(key) ? size(key) : fallback;
    }

    /// A list of positive whole numbers, or one.
    public List<Integer> sizes(String key, Integer... fallback) {
        return has(key)
                ? each(key, Config::isSize, "positive whole numbers")
                        .map(JsonNode::intValue)
                        .toList()
                : List.of(fallback);
    }

    /// A list of numbers, or one; empty if there is none.
    public List<Double> numbers(String key) {
        return each(key, JsonNode::isNumber, "numbers")
                .map(JsonNode::doubleValue)
                .toList();
    }

    /// A positive number that must be there.
    public double positive(String key) {
        return value(key, value -> value.isNumber() && value.doubleValue() > 0, "a positive number")
                .doubleValue();
    }

    /// A number.
    public double number(String key, double fallback) {
        return has(key) ? value(key, JsonNode::isNumber, "a number").doubleValue() : fallback;
    }

    /// True or false.
    public boolean flag(String key, boolean fallback) {
        return has(key) ? value(key, JsonNode::isBoolean, "true or false").booleanValue() : fallback;
    }

    /// A text.
    public String text(String key, String fallback) {
        return has(key) ? value(key, JsonNode::isTextual, "a text").textValue() : fallback;
    }

    /// A list of texts, or one text; empty if there is none.
    public List<String> texts(String key) {
        return each(key, JsonNode::isTextual, "texts").map(JsonNode::textValue).toList();
    }

    /// The one of `choices` that the text under a key names. Any other text is refused by name.
    public <T> T choose(String key, String fallback, Map<String, T> choices) {
        return choice(key, text(key, fallback), choices);
    }

    /// The one of `choices` for `name`, which was read from `key`. Any other name is refused.
    public <T> T choice(String key, String name, Map<String, T> choices) {
        T choice = choices.get(name);
        if (choice == null) {
            throw refusal(
                    key + " \"" + name + "\" is not supported; ovdsl can build " + new TreeSet<>(choices.keySet()));
        }
        return choice;
    }

    /// The activation function that a key names in the spelling of `transformers`.
    public UnaryOperator<Tensor> activation(String key, String fallback) {
        return choose(key, fallback, ACTIVATIONS);
    }

    /// Refuses a checkpoint in which any of these keys is switched on: true, or not empty.
    public void refuse(String... keys) {
        for (String key : keys) {
            if (json.path(key).asBoolean() || count(key) > 0) {
                throw refusal(key + " is set, and ovdsl cannot build that");
            }
        }
    }

    /// Refuses a checkpoint that brings code of its own, or whose `architectures` names a class that is not among
    /// these.
    public void requireClass(String... classes) {
        refuse("auto_map");
        Map<String, String> known = Stream.of(classes).collect(Collectors.toMap(name -> name, name -> name));
        texts("architectures").forEach(name -> choice("architectures", name, known));
    }

    /// An error about these settings.
    public OvException refusal(String problem) {
        return new OvException(place + ": " + problem);
    }

    private Stream<JsonNode> each(String key, Predicate<JsonNode> valid, String expected) {
        if (!has(key)) {
            return Stream.empty();
        }
        JsonNode found =
                value(key, one -> one.isArray() ? one.valueStream().allMatch(valid) : valid.test(one), expected);
        return found.isArray() ? found.valueStream() : Stream.of(found);
    }

    private JsonNode value(String key, Predicate<JsonNode> valid, String expected) {
        if (!has(key)) {
            throw refusal(key + " is missing");
        }
        if (!valid.test(json.get(key))) {
            throw refusal(key + " must be " + expected + ", not " + json.get(key));
        }
        return json.get(key);
    }

    private static boolean isSize(JsonNode value) {
        return value.canConvertToExactIntegral() && value.canConvertToInt() && value.intValue() > 0;
    }
}
