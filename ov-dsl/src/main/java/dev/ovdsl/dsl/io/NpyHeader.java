package dev.ovdsl.dsl.io;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ovdsl.ops.OvException;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The start of a `.npy` file: a magic string, a version, and a Python dictionary that describes
/// the array. `descr` is NumPy's name for the type, such as `<f4`.
record NpyHeader(String descr, boolean fortranOrder, List<Long> shape, long dataStart) {
    private static final byte[] MAGIC = "\u0093NUMPY".getBytes(ISO_8859_1);
    private static final int SHORTEST_FILE = 12;
    private static final int MAX_LENGTH = 10_000;
    private static final int MAX_RANK = 64;
    private static final int ALIGNMENT = 64;

    static NpyHeader parse(MemorySegment file) {
        if (file.byteSize() < SHORTEST_FILE || file.mismatch(MemorySegment.ofArray(MAGIC)) != MAGIC.length) {
            throw new OvException("this is no .npy file (an .npz archive must be unzipped first)");
        }
        ByteBuffer start = file.asSlice(0, SHORTEST_FILE).asByteBuffer().order(ByteOrder.LITTLE_ENDIAN);
        int version = start.get(MAGIC.length);
        if (version < 1 || version > 3) {
            throw new OvException("version " + version + " of the .npy format is unknown");
        }
        long length = version == 1 ? start.getChar(8) : Integer.toUnsignedLong(start.getInt(8));
        long offset = version == 1 ? 10 : 12;
        if (length > MAX_LENGTH || offset + length > file.byteSize()) {
            throw new OvException("the header of " + length + " bytes is truncated or past the limit of " + MAX_LENGTH);
        }
        String text = new String(file.asSlice(offset, length).toArray(JAVA_BYTE), ISO_8859_1);
        return new NpyHeader(
                field(text, "descr", "['\"]([^'\"]*)['\"]"),
                field(text, "fortran_order", "(True|False)").equals("True"),
                sizes(field(text, "shape", "\\(([^)]*)\\)")),
                offset + length);
    }

    static byte[] format(String descr, long[] shape) {
        String list = Arrays.toString(shape);
        String sizes = list.substring(1, list.length() - 1) + (shape.length == 1 ? "," : "");
        String text = "{'descr': '" + descr + "', 'fortran_order': False, 'shape': (" + sizes + "), }";
        int prefix = MAGIC.length + 4;
        text += " ".repeat(Math.floorMod(-(prefix + text.length() + 1), ALIGNMENT)) + "\n";
        return ByteBuffer.allocate(prefix + text.length())
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(MAGIC)
                .put(new byte[] {1, 0})
                .putShort((short) text.length())
                .put(text.getBytes(ISO_8859_1))
                .array();
    }

    private static String field(String text, String key, String valuePattern) {
        Matcher matcher =
                Pattern.compile("['\"]" + key + "['\"]\\s*:\\s*" + valuePattern).matcher(text);
        if (!matcher.find()) {
            throw new OvException("the header has no plain \"" + key + "\": " + text.strip());
        }
        return matcher.group(1);
    }

    private static List<Long> sizes(String tuple) {
        if (tuple.isBlank()) {
            return List.of();
        }
        try {
            List<Long> sizes = Arrays.stream(tuple.strip().split(","))
                    .map(size -> Long.parseLong(size.strip()))
                    .toList();
            if (sizes.size() > MAX_RANK) {
                throw new OvException("the shape has " + sizes.size() + " axes, and the limit is " + MAX_RANK);
            }
            return sizes;
        } catch (NumberFormatException e) {
            throw new OvException("the shape (" + tuple + ") is not a tuple of sizes", e);
        }
    }
}
