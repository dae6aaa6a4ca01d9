package dev.ovdsl.ops;

import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/// An n-dimensional array of any element type: row-major, in the IR's packing, and of any size.
///
/// `of` copies its data and `wrap` borrows it. Given a Java array and no shape, both make a vector,
/// or a scalar if there is one element. Nothing needs closing.
public final class NdArray {
    private final ElementType type;
    private final long[] dims;
    private final long size;
    private final @Nullable MemorySegment bytes;
    private final @Nullable FileRegion region;
    private final @Nullable JoinedArrays joined;

    private NdArray(ElementType type, long[] dims, long size, MemorySegment bytes, @Nullable FileRegion region) {
        this.type = type;
        this.dims = dims;
        this.size = size;
        this.bytes = bytes;
        this.region = region;
        this.joined = null;
    }

    private NdArray(ElementType type, long[] dims, JoinedArrays joined) {
        this.type = type;
        this.dims = dims;
        this.size = Extents.count(dims);
        this.bytes = null;
        this.region = null;
        this.joined = joined;
    }

    /// An f32 array with a copy of `data`.
    public static NdArray of(float[] data, long... shape) {
        return wrap(data.clone(), shape);
    }

    /// An f64 array with a copy of `data`.
    public static NdArray of(double[] data, long... shape) {
        return wrap(data.clone(), shape);
    }

    /// An i32 array with a copy of `data`.
    public static NdArray of(int[] data, long... shape) {
        return wrap(data.clone(), shape);
    }

    /// An i64 array with a copy of `data`.
    public static NdArray of(long[] data, long... shape) {
        return wrap(data.clone(), shape);
    }

    /// An i16 array with a copy of `data`.
    public static NdArray of(short[] data, long... shape) {
        return wrap(data.clone(), shape);
    }

    /// An i8 array with a copy of `data`.
    public static NdArray of(byte[] data, long... shape) {
        return wrap(data.clone(), shape);
    }

    /// A boolean array with a copy of `data`.
    public static NdArray of(boolean[] data, long... shape) {
        var flags = new byte[data.length];
        for (int i = 0; i < data.length; i++) {
            flags[i] = (byte) (data[i] ? 1 : 0);
        }
        return over(ElementType.BOOLEAN, MemorySegment.ofArray(flags), data.length, shape);
    }

    /// A string array with a copy of `data`.
    public static NdArray of(String[] data, long... shape) {
        return over(ElementType.STRING, PackedStrings.pack(data), data.length, shape);
    }

    /// Encodes `values` as `type`, refusing any that it does not hold. [#cast] would wrap them.
    public static NdArray of(ElementType type, long[] values, long... shape) {
        for (long value : values) {
            if (!type.holds(value)) {
                throw Scalars.doesNotFit(value, type);
            }
        }
        return type == ElementType.I64 ? of(values, shape) : wrap(values, shape).cast(type);
    }

    /// Encodes `values` as `type`, refusing any that it does not hold. Floats are rounded.
    public static NdArray of(ElementType type, double[] values, long... shape) {
        for (double value : values) {
            if (!type.holds(value)) {
                throw Scalars.doesNotFit(value, type);
            }
        }
        return type == ElementType.F64 ? of(values, shape) : wrap(values, shape).cast(type);
    }

    /// A scalar of `type`, which must hold `value`.
    public static NdArray scalar(ElementType type, Number value) {
        return new NdArray(type, Extents.SCALAR, 1, Scalars.encode(type, value), null);
    }

    /// An f32 array that borrows `data`.
    public static NdArray wrap(float[] data, long... shape) {
        return over(ElementType.F32, MemorySegment.ofArray(data), data.length, shape);
    }

    /// An f64 array that borrows `data`.
    public static NdArray wrap(double[] data, long... shape) {
        return over(ElementType.F64, MemorySegment.ofArray(data), data.length, shape);
    }

    /// An i32 array that borrows `data`.
    public static NdArray wrap(int[] data, long... shape) {
        return over(ElementType.I32, MemorySegment.ofArray(data), data.length, shape);
    }

    /// An i64 array that borrows `data`.
    public static NdArray wrap(long[] data, long... shape) {
        return over(ElementType.I64, MemorySegment.ofArray(data), data.length, shape);
    }

    /// An i16 array that borrows `data`.
    public static NdArray wrap(short[] data, long... shape) {
        return over(ElementType.I16, MemorySegment.ofArray(data), data.length, shape);
    }

    /// An i8 array that borrows `data`.
    public static NdArray wrap(byte[] data, long... shape) {
        return over(ElementType.I8, MemorySegment.ofArray(data), data.length, shape);
    }

    /// The same as [#of(boolean[], long...)]: Java cannot lend the memory of a `boolean[]`.
    public static NdArray wrap(boolean[] data, long... shape) {
        return of(data, shape);
    }

    /// The same as [#of(String[], long...)]: strings must be packed, so they are copied.
    public static NdArray wrap(String[] data, long... shape) {
        return of(data, shape);
    }

    /// An array that borrows the leading bytes of `data`. No shape means a scalar.
    public static NdArray wrap(ElementType type, MemorySegment data, long... shape) {
        long size = Extents.count(shape);
        return new NdArray(type, shape.clone(), size, Storage.leading(type, data, size), null);
    }

    /// An array of zeros (or empty strings), to be filled through [#bytes]. No shape means a scalar.
    public static NdArray allocate(ElementType type, long... shape) {
        long size = Extents.count(shape);
        return new NdArray(type, shape.clone(), size, Storage.allocate(type, size), null);
    }

    /// An array over the bytes of `file` from `offset` on, which are read only when they are used.
    public static NdArray mapped(ElementType type, MappedFile file, long offset, long... shape) {
        long size = Extents.count(shape);
        boolean strings = type == ElementType.STRING;
        long length = strings ? Math.max(0, file.size() - offset) : type.byteSize(size);
        var region = new FileRegion(file, offset, length);
        MemorySegment bytes = Storage.leading(type, file.bytes().asSlice(offset, length), size);
        return new NdArray(type, shape.clone(), size, bytes, strings ? null : region);
    }

    /// Arrays one after another along the first axis. They are borrowed, and copied together only if [#bytes] or an
    /// element is asked for, so mapped weights can be joined and exported without being read.
    public static NdArray join(List<NdArray> arrays) {
        long[] dims = JoinedArrays.dims(arrays);
        return new NdArray(arrays.getFirst().type, dims, new JoinedArrays(arrays));
    }

    private static NdArray over(ElementType type, MemorySegment data, int length, long[] shape) {
        return new NdArray(type, Extents.forValues(length, shape), length, data, null);
    }

    /// The type of the elements.
    public ElementType type() {
        return type;
    }

    /// The shape, which is always static.
    public Shape shape() {
        return Shape.ofSizes(dims);
    }

    /// The size of each axis.
    public long[] dims() {
        return dims.clone();
    }

    /// The number of axes.
    public int rank() {
        return dims.length;
    }

    /// The number of elements.
    public long size() {
        return size;
    }

    /// The array's own memory, not a copy. It may be unaligned, and is read-only if mapped or joined.
    public MemorySegment bytes() {
        return bytes != null ? bytes : Objects.requireNonNull(joined).bytes();
    }

    /// The length of [#bytes], found without reading them.
    public long byteSize() {
        return bytes != null ? bytes.byteSize() : type.byteSize(size);
    }

    /// The arrays whose bytes, in order, are this one's: those that it was [joined][#join] from, or else itself.
    public List<NdArray> parts() {
        return joined == null ? List.of(this) : joined.parts();
    }

    /// Where the bytes lie, if this is a mapped array of numbers.
    public Optional<FileRegion> region() {
        return Optional.ofNullable(region);
    }

    /// Writes [#bytes] to `target`. A mapped array is copied from its file without being loaded.
    public void writeTo(WritableByteChannel target) throws IOException {
        if (region != null) {
            region.writeTo(target);
        } else if (joined != null) {
            for (NdArray part : joined.parts()) {
                part.writeTo(target);
            }
        } else {
            Storage.write(bytes(), target);
        }
    }

    /// The element at a row-major index. A fraction is truncated; a u64 comes as its bits.
    public long getLong(long index) {
        return Elements.getLong(type, bytes(), checked(index));
    }

    /// The element at a row-major index.
    public double getDouble(long index) {
        return Elements.getDouble(type, bytes(), checked(index));
    }

    /// The string at a row-major index, or the text of the number there.
    public String getString(long index) {
        return type == ElementType.STRING
                ? PackedStrings.get(bytes(), size, checked(index))
                : ArrayPrinter.element(this, index);
    }

    private long checked(long index) {
        if (index < 0 || index >= size) {
            throw new OvException("index " + index + " is outside an array of " + size + " elements");
        }
        return index;
    }

    /// The same memory under another shape, in which one size may be -1.
    public NdArray reshape(long... shape) {
        long[] reshaped = Extents.reshaped(size, shape);
        return joined != null
                ? new NdArray(type, reshaped, joined)
                : new NdArray(type, reshaped, size, bytes(), region);
    }

    /// Entries `from` (inclusive) to `to` (exclusive) of the first axis. The memory is shared, except
    /// for strings and for a slice that starts or ends inside a byte.
    public NdArray slice(long from, long to) {
        if (dims.length == 0 || from < 0 || from > to || to > dims[0]) {
            throw new OvException("cannot slice " + from + ":" + to + " from the shape " + shape());
        }
        long[] sliced = dims.clone();
        sliced[0] = to - from;
        long count = Extents.count(sliced);
        long first = count == 0 ? 0 : size / dims[0] * from;
        if (joined != null && count > 0) {
            return joined.range(first, first + count).reshape(sliced);
        }
        if (region != null && Storage.isWholeBytes(type, first, count)) {
            return mapped(type, region.file(), region.offset() + type.byteSize(first), sliced);
        }
        return new NdArray(type, sliced, count, Storage.range(this, first, count), null);
    }

    /// The elements as another type, or this array if it has that type. Floats round to the nearest
    /// value, ties to even. For an integer type a fraction is truncated toward zero, and a value out
    /// of range wraps, as in NumPy.
    public NdArray cast(ElementType target) {
        if (target == type) {
            return this;
        }
        MemorySegment converted = Storage.allocate(target, size);
        Casts.convert(type, bytes(), target, converted, size);
        return new NdArray(target, dims, size, converted, null);
    }

    /// The elements as floats, converted as by [#cast].
    public float[] toFloatArray() {
        var values = new float[Extents.arrayLength(size)];
        Casts.convert(type, bytes(), ElementType.F32, MemorySegment.ofArray(values), size);
        return values;
    }

    /// Fills `target[offset]` and on with `count` elements from the row-major index `first`, converted as by [#cast].
    public void copyTo(long first, int count, float[] target, int offset) {
        if (first < 0 || count < 0 || first > size - count || offset < 0 || offset > target.length - count) {
            throw new OvException("cannot copy %s of %s elements from index %s to index %s of %s floats"
                    .formatted(count, size, first, offset, target.length));
        }
        MemorySegment floats = MemorySegment.ofArray(target).asSlice((long) offset * Float.BYTES);
        Casts.convert(type, Storage.range(this, first, count), ElementType.F32, floats, count);
    }

    /// The elements as doubles, converted as by [#cast].
    public double[] toDoubleArray() {
        var values = new double[Extents.arrayLength(size)];
        Casts.convert(type, bytes(), ElementType.F64, MemorySegment.ofArray(values), size);
        return values;
    }

    /// The elements as longs, converted as by [#cast].
    public long[] toLongArray() {
        var values = new long[Extents.arrayLength(size)];
        Casts.convert(type, bytes(), ElementType.I64, MemorySegment.ofArray(values), size);
        return values;
    }

    /// The elements as ints. A fraction is truncated; a value out of range is refused.
    public int[] toIntArray() {
        var values = new int[Extents.arrayLength(size)];
        Casts.convert(type, bytes(), ElementType.I32, MemorySegment.ofArray(values), size);
        if (type != ElementType.I32) {
            for (int i = 0; i < values.length; i++) {
                if (!(Math.abs(getDouble(i) - values[i]) < 1)) {
                    throw Scalars.doesNotFit(getString(i), ElementType.I32);
                }
            }
        }
        return values;
    }

    /// For each element, whether it is other than zero.
    public boolean[] toBooleanArray() {
        var values = new boolean[Extents.arrayLength(size)];
        for (int i = 0; i < values.length; i++) {
            values[i] = getDouble(i) != 0;
        }
        return values;
    }

    /// The elements as by [#getString].
    public String[] toStringArray() {
        var values = new String[Extents.arrayLength(size)];
        for (int i = 0; i < values.length; i++) {
            values[i] = getString(i);
        }
        return values;
    }

    /// Whether type, shape and bits are the same. So NaN equals itself, and 0.0 differs from -0.0.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof NdArray that
                && type == that.type
                && Arrays.equals(dims, that.dims)
                && ((region != null && region.equals(that.region)) || Storage.equal(type, size, bytes(), that.bytes()));
    }

    @Override
    public int hashCode() {
        int layout = 31 * type.irName().hashCode() + Arrays.hashCode(dims);
        return 31 * layout + Storage.hash(type, size, bytes());
    }

    /// The values as NumPy prints them; of more than 1000, only the ends of each axis.
    @Override
    public String toString() {
        return ArrayPrinter.print(this);
    }
}
