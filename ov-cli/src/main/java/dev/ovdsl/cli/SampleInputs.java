package dev.ovdsl.cli;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.PortInfo;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;

/// Makes up inputs that a model accepts, in the sizes of `--shape`.
final class SampleInputs {
    private static final long TOKENS = 128;
    private static final long PIXELS = 224;
    private static final int IMAGE_RANK = 4;
    private static final int SMALLEST_VOCABULARY = 50;
    private static final long MAX_ELEMENTS = 1L << 30;

    private final Shapes shapes;
    private final Map<String, Long> sizes = new HashMap<>();
    private final Random random = new Random(0);
    private long batch = 1;
    private long tokens = TOKENS;

    private SampleInputs(Shapes shapes) {
        this.shapes = shapes;
    }

    static Map<String, NdArray> of(List<PortInfo> ports, Shapes shapes) {
        var maker = new SampleInputs(shapes);
        maker.learnSizes(ports);
        var arrays = new LinkedHashMap<String, NdArray>();
        ports.forEach(port -> arrays.put(port.name(), maker.values(port, maker.dims(port))));
        return arrays;
    }

    private void learnSizes(List<PortInfo> ports) {
        Set<String> names = new TreeSet<>();
        for (PortInfo port : ports) {
            if (port.shape().hasRank()) {
                port.shape().dims().forEach(dim -> names.addAll(dim.names()));
            }
        }
        List<String> inputs = ports.stream().map(PortInfo::name).toList();
        shapes.inputs().forEach((name, shape) -> {
            Problem.require(inputs.contains(name), "The model has no input \"%s\"; it has %s", name, inputs);
            Problem.require(shape.isStatic(), "To make up the input \"%s\", give numbers, not %s", name, shape);
            Shape declared = ports.get(inputs.indexOf(name)).shape();
            Problem.require(declared.merge(shape) != null, "The input \"%s\" is %s, not %s", name, declared, shape);
            remember(declared, shape.toLongArray(), ports.get(inputs.indexOf(name)));
        });
        shapes.sizes().forEach((name, size) -> {
            Problem.require(
                    names.contains(name),
                    "The model's inputs have no size \"%s\"; give one of %s, or a whole input as in %s=[1,8]",
                    name,
                    names,
                    inputs.isEmpty() ? "x" : inputs.getFirst());
            Problem.require(
                    size.matches("\\d{1,10}"), "To make up inputs, \"%s\" must be a number, not %s", name, size);
            sizes.put(name, Long.parseLong(size));
        });
    }

    private long[] dims(PortInfo port) {
        Shape shape = shapes.inputs().getOrDefault(port.name(), port.shape());
        Problem.require(shape.hasRank(), "The rank of \"%s\" is unknown; give --shape %1$s=[1,8]", port.name());
        var dims = new long[shape.rank()];
        Arrays.setAll(dims, axis -> size(shape.dim(axis), guess(port.type(), dims.length, axis)));
        remember(shape, dims, port);
        return dims;
    }

    private long size(Dim dim, long guess) {
        if (dim.isStatic()) {
            return dim.value();
        }
        long fitting = Math.clamp(guess, dim.min(), dim.max());
        if (dim.names().size() == 1 && dim.names().getFirst().equals(dim.name())) {
            return sizes.getOrDefault(dim.name(), fitting);
        }
        Dim product = dim.substitute(name -> sizes.containsKey(name) ? Dim.of(sizes.get(name)) : Dim.UNKNOWN);
        return product != null && product.isStatic() ? product.value() : fitting;
    }

    private long guess(ElementType type, int rank, int axis) {
        if (axis == 0) {
            return batch;
        }
        if (rank == IMAGE_RANK && (type.isFloat() || type == ElementType.U8)) {
            return axis == 1 ? 3 : PIXELS;
        }
        return tokens;
    }

    /// Sizes that nothing fixes follow the inputs before them, as a mask follows its tokens.
    private void remember(Shape declared, long[] dims, PortInfo port) {
        for (int axis = 0; declared.hasRank() && axis < dims.length; axis++) {
            String name = declared.dim(axis).name();
            if (name != null) {
                sizes.putIfAbsent(name, dims[axis]);
            }
        }
        if (dims.length == 2 && port.type().isInteger()) {
            batch = dims[0];
            tokens = dims[1];
        }
    }

    private NdArray values(PortInfo port, long[] dims) {
        Dim elements = Shape.ofSizes(dims).elements();
        Problem.require(elements.max() <= MAX_ELEMENTS, "The input \"%s\" is too large to make up", port.name());
        int count = (int) elements.value();
        String name = port.name().toLowerCase(Locale.ROOT);
        if (port.type() == ElementType.STRING) {
            var texts = new String[count];
            Arrays.fill(texts, "The quick brown fox jumps over the lazy dog.");
            return NdArray.of(texts, dims);
        }
        if (port.type().isFloat() && !name.contains("mask")) {
            return NdArray.of(port.type(), random.doubles(count).toArray(), dims);
        }
        long[] values = LongStream.range(0, count)
                .map(wholeNumbers(name, port.type(), dims))
                .toArray();
        return NdArray.of(port.type(), values, dims);
    }

    private LongUnaryOperator wholeNumbers(String name, ElementType type, long[] dims) {
        if (name.contains("mask") || type == ElementType.BOOLEAN) {
            return _ -> 1;
        }
        if (dims.length > 0 && (name.contains("position") || name.equals("beam_idx"))) {
            return index -> index % dims[dims.length - 1];
        }
        if (name.contains("type") || name.contains("segment")) {
            return _ -> 0;
        }
        boolean varies = name.endsWith("ids") || name.contains("token") || type.bits() == Byte.SIZE;
        return _ -> varies ? random.nextInt(SMALLEST_VOCABULARY) : 1;
    }
}
