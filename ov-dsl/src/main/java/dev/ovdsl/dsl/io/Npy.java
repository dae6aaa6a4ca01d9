package dev.ovdsl.dsl.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.GitLfs;
import dev.ovdsl.ops.files.SafeFiles;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Reads and writes NumPy's `.npy` files: booleans, integers, f16, f32, f64 and strings, in either
/// byte order and in C or Fortran order.
public final class Npy {
    // NumPy overwrites a file in place, which a mapping would not survive, so map only when it pays.
    private static final long MAPPED_FROM = 16 << 20;

    private Npy() {}

    /// The array in `file`. One of 16 MB or more is mapped, unless it has to be reordered.
    public static NdArray read(Path file) {
        MappedFile mapped = MappedFile.open(file);
        GitLfs.refusePointer(file, mapped.bytes());
        try {
            NpyHeader header = NpyHeader.parse(mapped.bytes());
            return header.descr().matches("[<>]U[1-9]\\d{0,7}") ? strings(mapped, header) : numbers(mapped, header);
        } catch (OvException e) {
            throw new OvException(file + ": " + e.getMessage(), e);
        }
    }

    /// Writes `array` to `file`, replacing an earlier file only once the new one is whole.
    public static void write(Path file, NdArray array) {
        boolean strings = array.type() == ElementType.STRING;
        NdArray data = strings ? codePoints(array.toStringArray()) : array;
        String code = strings ? "U" + data.dims()[1] : codeOf(array.type());
        if (code == null) {
            throw new OvException("cannot write " + file + ": NumPy has no type for " + array.type()
                    + "; cast the array first, or write safetensors");
        }
        byte[] header = NpyHeader.format((array.type().bits() == 8 ? "|" : "<") + code, array.dims());
        SafeFiles.replace(file, channel -> {
            NdArray.wrap(header).writeTo(channel);
            data.writeTo(channel);
        });
    }

    private static @Nullable String codeOf(ElementType type) {
        return switch (type) {
            case BOOLEAN -> "b1";
            case F16, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64 ->
                type.irName().substring(0, 1) + type.bits() / 8;
            default -> null;
        };
    }

    private static NdArray numbers(MappedFile file, NpyHeader header) {
        String code = header.descr().replaceFirst("^[<>|=]", "");
        for (ElementType type : ElementType.values()) {
            if (code.equals(codeOf(type))) {
                return items(file, header, type, 1).reshape(toArray(header.shape()));
            }
        }
        throw new OvException("the dtype " + header.descr() + " has no OpenVINO element type");
    }

    // Each string is a fixed number of UTF-32 code points, padded with zeros.
    private static NdArray strings(MappedFile file, NpyHeader header) {
        int width = Integer.parseInt(header.descr().substring(2));
        int[] all = items(file, header, ElementType.I32, width).toIntArray();
        if (!Arrays.stream(all).allMatch(Character::isValidCodePoint)) {
            throw new OvException("its strings are not valid Unicode");
        }
        var strings = new String[all.length / width];
        for (int i = 0; i < strings.length; i++) {
            int length = width;
            while (length > 0 && all[i * width + length - 1] == 0) {
                length--;
            }
            strings[i] = new String(all, i * width, length);
        }
        return NdArray.of(strings, strings.length).reshape(toArray(header.shape()));
    }

    private static NdArray codePoints(String[] strings) {
        int width = Arrays.stream(strings)
                .mapToInt(string -> string.codePointCount(0, string.length()))
                .reduce(1, Math::max);
        NdArray padded = NdArray.allocate(ElementType.I32, strings.length, width);
        for (int i = 0; i < strings.length; i++) {
            padded.slice(i, i + 1)
                    .bytes()
                    .copyFrom(MemorySegment.ofArray(strings[i].codePoints().toArray()));
        }
        return padded;
    }

    /// The data in C order and little-endian, with a last axis for the `width` parts of an item.
    private static NdArray items(MappedFile file, NpyHeader header, ElementType type, int width) {
        long[] shape = toArray(header.shape());
        long[] dims =
                LongStream.concat(Arrays.stream(shape), LongStream.of(width)).toArray();
        MemorySegment data = NdArray.wrap(type, file.bytes().asSlice(header.dataStart()), dims)
                .bytes();
        boolean bigEndian = header.descr().startsWith(">");
        if (!bigEndian && !header.fortranOrder() && data.byteSize() >= MAPPED_FROM) {
            return NdArray.mapped(type, file, header.dataStart(), dims);
        }
        NdArray copy = NdArray.allocate(type, dims);
        if (header.fortranOrder()) {
            transpose(data, copy.bytes(), shape, type.byteSize(width));
        } else {
            copy.bytes().copyFrom(data);
        }
        if (bigEndian) {
            reverseBytes(copy.bytes(), type.bits() / 8);
        }
        return copy;
    }

    private static void transpose(MemorySegment columnMajor, MemorySegment rowMajor, long[] shape, long itemSize) {
        for (long item = 0; item * itemSize < columnMajor.byteSize(); item++) {
            long rest = item;
            long target = 0;
            for (long size : shape) {
                target = target * size + rest % size;
                rest /= size;
            }
            MemorySegment.copy(columnMajor, item * itemSize, rowMajor, target * itemSize, itemSize);
        }
    }

    private static void reverseBytes(MemorySegment data, int elementSize) {
        for (long start = 0; start < data.byteSize(); start += elementSize) {
            for (long low = start, high = start + elementSize - 1; low < high; low++, high--) {
                byte swapped = data.get(JAVA_BYTE, low);
                data.set(JAVA_BYTE, low, data.get(JAVA_BYTE, high));
                data.set(JAVA_BYTE, high, swapped);
            }
        }
    }

    private static long[] toArray(List<Long> sizes) {
        return sizes.stream().mapToLong(Long::longValue).toArray();
    }
}
