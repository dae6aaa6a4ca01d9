package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.F32;

import com.google.common.collect.Streams;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.Suggestions;
import dev.ovdsl.ops.call.Literals;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// A source of weights by name: safetensors files, a map, or a seeded initialiser.
///
/// A layer is given the source under its own prefix, and asks for names and shapes:
///
///     Tensor weight = weights.at("encoder.layer.0").get("dense.weight", 384, 384);
///
/// Files are mapped, not read. Weights belong to no graph and fit any.
public final class Weights {
    private final Map<String, NdArray> arrays;
    private final String origin;
    private final @Nullable Long seed;
    private final String prefix;
    private final ElementType computeType;

    private Weights(
            Map<String, NdArray> arrays, String origin, @Nullable Long seed, String prefix, ElementType computeType) {
        this.arrays = arrays;
        this.origin = origin;
        this.seed = seed;
        this.prefix = prefix;
        this.computeType = computeType;
    }

    /// The weights in a safetensors file, in the shards of an index file, or in a folder that has either.
    public static Weights open(Path path) {
        return new Weights(Safetensors.read(path), path.toString(), null, "", F32);
    }

    /// Weights from `NdArray`s or Java arrays.
    public static Weights of(Map<String, ?> values) {
        var arrays = new LinkedHashMap<String, NdArray>();
        values.forEach((name, value) -> arrays.put(name, Literals.toArray(value)));
        return new Weights(arrays, "the map", null, "", F32);
    }

    /// Weights that are made when first asked for with a shape. Each depends only on the seed and its own name.
    public static Weights random(long seed) {
        return new Weights(Collections.synchronizedMap(new LinkedHashMap<>()), "the seeded weights", seed, "", F32);
    }

    /// The weights whose names start with `name` and a dot, without that start.
    public Weights at(String name) {
        return name.isEmpty() ? this : new Weights(arrays, origin, seed, prefix + name + ".", computeType);
    }

    /// The weights of one entry in a list of layers.
    public Weights at(int index) {
        return at(Integer.toString(index));
    }

    /// These weights, with floats computed in `type`. The default is f32.
    public Weights computingIn(ElementType type) {
        Problem.require(type.isFloat(), "Weights are computed in a float type, not %s", type);
        return new Weights(arrays, origin, seed, prefix, type);
    }

    /// These weights with every full name changed by `rule`, for checkpoints that spell them differently.
    public Weights renamed(UnaryOperator<String> rule) {
        var renamed = new LinkedHashMap<String, NdArray>();
        arrays.forEach((name, array) -> Problem.require(
                renamed.put(rule.apply(name), array) == null,
                "Two weights in %s are both \"%s\"",
                origin,
                rule.apply(name)));
        return new Weights(
                seed == null ? renamed : Collections.synchronizedMap(renamed), origin, seed, prefix, computeType);
    }

    /// Whether there is a weight with this name. A seeded source has every weight.
    public boolean has(String name) {
        return seed != null || arrays.containsKey(prefix + name);
    }

    /// The arrays under this prefix by their full names, as `Safetensors.write` takes them. A seeded source lists
    /// those that it has made.
    public Map<String, NdArray> arrays() {
        var found = new LinkedHashMap<>(arrays);
        found.keySet().removeIf(name -> !name.startsWith(prefix));
        return found;
    }

    /// The weight with this name. Floats come in the compute type; f16 and bf16 keep their bits in the model, behind
    /// a Convert that is marked as decompression.
    public Tensor get(String name) {
        return tensor(name, array(name));
    }

    /// Like [#get(String)], and the weight must have this shape. A size of -1 matches any.
    public Tensor get(String name, long... shape) {
        return get(name, Initializer.scaled(), shape);
    }

    /// Like [#get(String, long...)], with what a seeded source makes the weight from.
    public Tensor get(String name, Initializer initializer, long... shape) {
        return tensor(name, array(name, initializer, shape));
    }

    /// The weights called `name` of several layers, joined along the first axis into one constant, without being read.
    /// Each must have its layer's entry of `shapes`.
    public static Tensor join(List<Weights> layers, String name, Initializer initializer, List<long[]> shapes) {
        Problem.require(
                !layers.isEmpty() && layers.size() == shapes.size(),
                "%d layers need as many sizes, not %d",
                layers.size(),
                shapes.size());
        List<NdArray> arrays = Streams.zip(
                        layers.stream(), shapes.stream(), (layer, shape) -> layer.array(name, initializer, shape))
                .toList();
        if (arrays.stream().map(NdArray::type).distinct().count() > 1) {
            return Tensor.concat(layers.stream().map(layer -> layer.get(name)).toList(), 0);
        }
        String label = name
                + layers.stream()
                        .skip(1)
                        .map(layer -> "+" + layer.prefix + name)
                        .collect(Collectors.joining());
        return layers.getFirst().tensor(label, NdArray.join(arrays));
    }

    private NdArray array(String name, Initializer initializer, long[] shape) {
        if (seed != null) {
            Problem.require(
                    Arrays.stream(shape).allMatch(size -> size >= 0),
                    "The seeded weight \"%s%s\" needs all its sizes",
                    prefix,
                    name);
            long own = seed * 0x9e3779b97f4a7c15L + (prefix + name).hashCode() * 0xbf58476d1ce4e5b9L;
            arrays.computeIfAbsent(prefix + name, _ -> initializer.create(new Random(own ^ (own >>> 32)), shape));
        }
        NdArray array = array(name);
        Shape expected = Shape.of(shape);
        if (expected.merge(array.shape()) == null) {
            throw Problem.of(
                    "The weight \"%s%s\" in %s has the shape %s, not %s",
                    prefix, name, origin, array.shape(), expected);
        }
        return array;
    }

    /// The array with this name, as it is stored.
    public NdArray array(String name) {
        NdArray array = arrays.get(prefix + name);
        if (array == null) {
            String help =
                    seed == null ? Suggestions.didYouMean(prefix + name, arrays.keySet()) : " Ask for it with a shape.";
            throw Problem.of("There is no weight \"%s%s\" in %s.%s", prefix, name, origin, help);
        }
        return array;
    }

    private Tensor tensor(String name, NdArray array) {
        Output stored = Constant.of(array).node().labelled(prefix + name).output();
        if (!array.type().isFloat() || array.type() == computeType) {
            return Tensor.of(stored);
        }
        Node convert = ConversionOps.convert(stored, computeType).node();
        boolean widens = array.type().bits() < computeType.bits();
        return Tensor.of((widens ? convert.withMetadata(Metadata.NONE.with(RtInfo.DECOMPRESSION)) : convert).output());
    }
}
