package dev.ovdsl.ops.ir;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import dev.ovdsl.ops.Problem;
import java.io.InputStream;
import java.lang.foreign.MemorySegment;

/// The bytes of a document, for the XML parser. That takes in a whole tag, text or comment before it returns, so only
/// its source can stop it in the middle of one that would fill the heap or take minutes.
final class XmlSource extends InputStream {
    private static final int MAX_PIECE_BYTES = 16_000_000;
    private static final int USUAL_PIECE_BYTES = 16_000;

    private final MemorySegment bytes;
    private long position;
    private long pieceStart;
    private int attributes;

    XmlSource(MemorySegment bytes) {
        this.bytes = bytes;
    }

    /// Called before the parser is asked for a tag, text or comment.
    void startPiece() {
        pieceStart = position;
        attributes = 0;
    }

    @Override
    public int read() {
        return position < bytes.byteSize() ? Byte.toUnsignedInt(bytes.get(JAVA_BYTE, position++)) : -1;
    }

    @Override
    public int read(byte[] target, int offset, int length) {
        int count = (int) Math.min(length, bytes.byteSize() - position);
        MemorySegment.copy(bytes, JAVA_BYTE, position, target, offset, count);
        if (position - pieceStart > USUAL_PIECE_BYTES) {
            checkLongPiece(target, offset, offset + count);
        }
        position += count;
        return count == 0 && length > 0 ? -1 : count;
    }

    private void checkLongPiece(byte[] chunk, int from, int to) {
        Problem.require(
                position - pieceStart <= MAX_PIECE_BYTES,
                "a tag, text or comment is longer than %d bytes",
                MAX_PIECE_BYTES);
        for (int i = from + 1; i < to; i++) {
            if (chunk[i - 1] == '=' && (chunk[i] == '"' || chunk[i] == '\'' || chunk[i] <= ' ')) {
                attributes++;
            }
        }
        Problem.require(attributes <= XmlIn.MAX_NAMES, "a tag has more than %d attributes", XmlIn.MAX_NAMES);
    }
}
