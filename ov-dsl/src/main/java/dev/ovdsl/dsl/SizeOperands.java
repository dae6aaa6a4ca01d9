package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.I64;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.call.Literals;
import dev.ovdsl.ops.define.Sources;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Sizes as operands: constants where they are static, and read from ShapeOf where they are not.
final class SizeOperands {
    private SizeOperands() {}

    static Output of(Output tensor) {
        return tensor.shape().isStatic() ? Sources.constant(tensor.shape()) : ShapeOps.shapeOf(tensor);
    }

    static Output ofAxis(Output tensor, int axis) {
        Dim size = tensor.shape().dim(axis);
        if (size.isStatic()) {
            return Sources.constant(size.value());
        }
        return IndexingOps.gather(
                ShapeOps.shapeOf(tensor),
                tensor.shape().hasRank() ? tensor.shape().axis(axis) : axis,
                0);
    }

    static Output named(Output tensor, String name) {
        var holders = new ArrayList<>(List.of(tensor));
        ModelBuilder graph = tensor.node().graph();
        if (graph != null) {
            graph.inputs().forEach(input -> holders.add(input.value()));
        }
        var known = new TreeSet<String>();
        for (Output holder : holders) {
            for (int axis = 0; holder.shape().hasRank() && axis < holder.shape().rank(); axis++) {
                String found = holder.shape().dim(axis).name();
                if (found != null) {
                    if (found.equals(name)) {
                        return ofAxis(holder, axis);
                    }
                    known.add(found);
                }
            }
        }
        throw Problem.of(
                "No size is called \"%s\" in %s or its graph's inputs, which have %s", name, tensor.shape(), known);
    }

    /// The number of elements along `axes`.
    static Output product(Output tensor, List<Integer> axes) {
        Output product = Sources.constant(1L);
        for (int axis : axes) {
            Output size = ofAxis(tensor, axis);
            product = isOne(product) ? size : ArithmeticOps.multiply(product, size);
        }
        return product;
    }

    /// The sizes of `tensor`, with one replaced.
    static List<Object> with(Output tensor, int axis, Object size) {
        List<Object> sizes = list(tensor, 0, tensor.shape().rank());
        sizes.set(tensor.shape().axis(axis), size);
        return sizes;
    }

    /// The sizes of the axes from `from` up to but not including `to`.
    static List<Object> list(Output tensor, int from, int to) {
        var sizes = new ArrayList<>();
        for (int axis = from; axis < to; axis++) {
            sizes.add(ofAxis(tensor, axis));
        }
        return sizes;
    }

    /// One entry for each size or vector of sizes: a `Long`, a name, or an integer tensor known only at run time.
    static List<Object> flatten(@Nullable Object sizes) {
        return switch (sizes) {
            case Object[] many -> flatten(Arrays.asList(many));
            case List<?> many ->
                many.stream().flatMap(one -> flatten(one).stream()).toList();
            case Shape shape -> flatten(shape.dims());
            case Dim dim ->
                List.of(
                        dim.isStatic()
                                ? dim.value()
                                : Problem.orFail(dim.name(), "The size %s has no name; pass x.size(axis)", dim));
            case String name -> List.of(name);
            case Operand operand -> {
                Output size = operand.output();
                Problem.require(size.type().isInteger(), "A size must be an integer, not %s", size.tensorType());
                long[] known = size.longs();
                yield known == null ? List.of(size) : List.copyOf(Longs.asList(known));
            }
            case null -> throw new OvException("A size cannot be null");
            default -> List.copyOf(Longs.asList(Literals.toArray(sizes, I64).toLongArray()));
        };
    }

    /// The i64 vector of `sizes`. Names are looked up from `tensor`.
    static Output vector(Output tensor, @Nullable Object sizes) {
        List<Object> entries = flatten(sizes);
        if (entries.stream().allMatch(Long.class::isInstance)) {
            return Sources.constant(entries, I64);
        }
        var parts = new ArrayList<Object>();
        for (Object entry : entries) {
            Tensor size = Tensor.constant(
                    entry instanceof Long ? List.of(entry) : entry instanceof String name ? named(tensor, name) : entry,
                    I64);
            parts.add(size.shape().equals(Shape.SCALAR) ? size.unsqueeze(0) : size);
        }
        return parts.size() == 1 ? ((Tensor) parts.getFirst()).output() : ShapeOps.concat(parts, 0);
    }

    /// Reshapes without ShapeOf where Reshape can copy the run-time sizes from the same axes, which it spells as 0.
    static Output reshape(Output tensor, Object[] sizes) {
        List<Object> entries = flatten(sizes);
        var copying = new ArrayList<Long>();
        for (Object entry : entries) {
            if (entry instanceof Long number && number != 0) {
                copying.add(number);
            } else if (isSizeOfAxis(entry, tensor, copying.size())) {
                copying.add(0L);
            } else {
                return ShapeOps.reshape(tensor, vector(tensor, entries));
            }
        }
        return ShapeOps.reshape(tensor, copying, options -> options.specialZero(copying.contains(0L)));
    }

    private static boolean isSizeOfAxis(Object entry, Output tensor, int axis) {
        if (!tensor.shape().hasRank() || axis >= tensor.shape().rank()) {
            return false;
        }
        Dim own = tensor.shape().dim(axis);
        List<Dim> values = entry instanceof Output size ? size.values() : null;
        return entry.equals(own.name())
                || (values != null && values.size() == 1 && values.getFirst().sameAs(own));
    }

    private static boolean isOne(Output size) {
        return Arrays.equals(size.longs(), new long[] {1});
    }
}
