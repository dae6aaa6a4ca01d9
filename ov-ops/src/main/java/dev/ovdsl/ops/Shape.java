package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// The sizes of a tensor's axes, each static, bounded, unknown or named. Even the number of axes may be unknown.
public final class Shape {
    /// The most axes that a shape may have.
    public static final int MAX_RANK = 64;

    /// The shape with no axes.
    public static final Shape SCALAR = new Shape(new Dim[0]);

    /// A shape whose number of axes is not known.
    public static final Shape UNKNOWN_RANK = new Shape(null);

    private final Dim @Nullable [] dims;

    private Shape(Dim @Nullable [] dims) {
        this.dims = dims;
    }

    /// A shape of the given sizes. A number is a size (-1 is unknown), a string a named size or anything else that
    /// [Dim#parse] reads, and a [Dim] itself. A `long[]`, `int[]` or list stands for its elements.
    public static Shape of(Object... sizes) {
        var dims = new ArrayList<Dim>(sizes.length);
        for (Object size : sizes) {
            collect(size, dims);
        }
        return ofDims(dims);
    }

    /// A static shape.
    public static Shape ofSizes(long... sizes) {
        var dims = new Dim[sizes.length];
        for (int i = 0; i < dims.length; i++) {
            dims[i] = Dim.of(sizes[i]);
        }
        return checked(dims);
    }

    /// A shape of the given sizes.
    public static Shape ofDims(List<Dim> dims) {
        return checked(dims.toArray(new Dim[0]));
    }

    /// A shape with `rank` unknown sizes.
    public static Shape ofRank(long rank) {
        var dims = new Dim[checkRank(rank)];
        Arrays.fill(dims, Dim.UNKNOWN);
        return new Shape(dims);
    }

    /// Reads the IR's spelling, such as `?,3,1..8`; empty for a scalar and `...` for an unknown rank. Names and
    /// surrounding brackets are accepted too.
    public static Shape parse(String text) {
        String sizes = text.strip();
        if (sizes.startsWith("[") && sizes.endsWith("]")) {
            sizes = sizes.substring(1, sizes.length() - 1).strip();
        }
        checkRank(sizes.chars().filter(c -> c == ',').count() + 1);
        return switch (sizes) {
            case "" -> SCALAR;
            case "..." -> UNKNOWN_RANK;
            default -> of((Object[]) sizes.split(",", -1));
        };
    }

    /// Whether the number of axes is known.
    public boolean hasRank() {
        return dims != null;
    }

    /// The number of axes, which must be known.
    public int rank() {
        return known().length;
    }

    /// Whether the shape has, or may turn out to have, `rank` axes.
    public boolean canHaveRank(int rank) {
        return dims == null || dims.length == rank;
    }

    /// Whether every size is known.
    public boolean isStatic() {
        if (dims == null) {
            return false;
        }
        for (Dim dim : dims) {
            if (!dim.isStatic()) {
                return false;
            }
        }
        return true;
    }

    /// Whether some size is known to be 0, so that there are no elements.
    public boolean isEmpty() {
        for (int i = 0; dims != null && i < dims.length; i++) {
            if (dims[i].is(0)) {
                return true;
            }
        }
        return false;
    }

    /// The size of an axis; a negative one counts from the end. Unknown if the rank is.
    public Dim dim(long axis) {
        return dims == null ? Dim.UNKNOWN : dims[axis(axis)];
    }

    /// The sizes. The rank must be known.
    public List<Dim> dims() {
        return List.of(known());
    }

    /// The place of an axis counted from the start, checked against the rank.
    public int axis(long axis) {
        int rank = rank();
        if (axis < -rank || axis >= rank) {
            throw new OvException("axis " + axis + " is out of range for the shape " + this);
        }
        return (int) (axis < 0 ? axis + rank : axis);
    }

    /// The number of elements.
    public Dim elements() {
        if (dims == null) {
            return Dim.UNKNOWN;
        }
        Dim product = Dim.ONE;
        for (Dim dim : dims) {
            product = product.times(dim);
        }
        return product;
    }

    /// This shape with one size replaced. An unknown rank stays unknown.
    public Shape with(long axis, Dim size) {
        if (dims == null) {
            return this;
        }
        if (dim(axis).equals(size)) {
            return this;
        }
        Dim[] changed = dims.clone();
        changed[axis(axis)] = size;
        return checked(changed);
    }

    /// The axes from `from` up to but not including `to`.
    public Shape slice(int from, int to) {
        if (from < 0 || from > to || to > rank()) {
            throw new OvException("the shape " + this + " has no axes " + from + " to " + to);
        }
        return new Shape(Arrays.copyOfRange(known(), from, to));
    }

    /// These axes followed by those of `other`. Unknown if either rank is.
    public Shape concat(Shape other) {
        if (dims == null || other.dims == null) {
            return UNKNOWN_RANK;
        }
        Dim[] all = Arrays.copyOf(dims, dims.length + other.dims.length);
        System.arraycopy(other.dims, 0, all, dims.length, other.dims.length);
        return checked(all);
    }

    /// All that is known once the two shapes are required to be equal; null if they cannot be.
    public @Nullable Shape merge(Shape other) {
        if (dims == null || other.dims == null) {
            return dims == null ? other : this;
        }
        return dims.length == other.dims.length ? combine(other, Dim::merge) : null;
    }

    /// What is known of a shape that is either this or `other`.
    public Shape union(Shape other) {
        Shape either = hasRank() && other.hasRank() && rank() == other.rank() ? combine(other, Dim::union) : null;
        return either == null ? UNKNOWN_RANK : either;
    }

    /// The shape that NumPy's broadcasting gives; null if the two cannot broadcast.
    public @Nullable Shape broadcast(Shape other) {
        if (dims == null || other.dims == null) {
            return UNKNOWN_RANK;
        }
        return other.dims.length == 0 || equals(other) ? this : combine(other, Dim::broadcast);
    }

    /// Whether the two shapes are known to be equal, size by size.
    public boolean sameAs(Shape other) {
        if (dims == null || other.dims == null || dims.length != other.dims.length) {
            return false;
        }
        for (int i = 0; i < dims.length; i++) {
            if (!dims[i].sameAs(other.dims[i])) {
                return false;
            }
        }
        return true;
    }

    /// The sizes, which must all be known.
    public long[] toLongArray() {
        if (!isStatic()) {
            throw new OvException("The shape " + this + " is not known until run time");
        }
        long[] sizes = new long[rank()];
        for (int i = 0; i < sizes.length; i++) {
            sizes[i] = known()[i].min();
        }
        return sizes;
    }

    /// The IR's spelling, which has no names: `?,3,1..8`.
    public String toIr() {
        return join(",", Dim::toIr);
    }

    @Override
    public String toString() {
        return "[" + join(", ", Dim::toString) + "]";
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape shape && Arrays.equals(dims, shape.dims);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(dims);
    }

    private String join(String separator, Function<Dim, String> spelling) {
        if (dims == null) {
            return "...";
        }
        var text = new StringJoiner(separator);
        for (Dim dim : dims) {
            text.add(spelling.apply(dim));
        }
        return text.toString();
    }

    /// Pairs the axes from the end; the longer shape keeps its leading ones.
    private @Nullable Shape combine(Shape other, BiFunction<Dim, Dim, @Nullable Dim> rule) {
        Dim[] left = known();
        Dim[] right = other.known();
        Dim[] longer = left.length >= right.length ? left : right;
        Dim[] result = longer;
        for (int back = 1; back <= Math.min(left.length, right.length); back++) {
            Dim dim = rule.apply(left[left.length - back], right[right.length - back]);
            if (dim == null) {
                return null;
            }
            // Most results are an operand's shape, so the copy waits for the first difference.
            if (!dim.equals(result[result.length - back])) {
                result = result == longer ? longer.clone() : result;
                result[result.length - back] = dim;
            }
        }
        return result == left ? this : new Shape(result);
    }

    private Dim[] known() {
        if (dims == null) {
            throw new OvException("the number of axes is not known; state it with expectShape");
        }
        return dims;
    }

    private static void collect(@Nullable Object size, List<Dim> dims) {
        switch (size) {
            case Dim dim -> dims.add(dim);
            case String text -> dims.add(Dim.parse(text));
            case Number number
            when number.doubleValue() == (double) number.longValue() ->
                dims.add(number.longValue() == -1 ? Dim.UNKNOWN : Dim.of(number.longValue()));
            case long[] sizes -> Arrays.stream(sizes).forEach(one -> collect(one, dims));
            case int[] sizes -> Arrays.stream(sizes).forEach(one -> collect(one, dims));
            case List<?> sizes -> sizes.forEach(one -> collect(one, dims));
            case null, default -> throw new OvException("A size is a whole number, a name or a Dim, not " + size);
        }
    }

    private static Shape checked(Dim[] dims) {
        checkRank(dims.length);
        for (Dim dim : dims) {
            if (dim.min() < 0) {
                throw new OvException("a size cannot be negative (" + dim + ")");
            }
        }
        return new Shape(dims);
    }

    private static int checkRank(long rank) {
        if (rank < 0 || rank > MAX_RANK) {
            throw new OvException("a shape has 0 to " + MAX_RANK + " axes, not " + rank);
        }
        return (int) rank;
    }
}
