package dev.ovdsl.ops.files;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.ovdsl.ops.OvException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;

/// Recognises the small text file that a clone without Git LFS has in place of a large one.
public final class GitLfs {
    private static final MemorySegment POINTER =
            MemorySegment.ofArray("version https://git-lfs.github.com/spec/".getBytes(US_ASCII));

    private GitLfs() {}

    /// Throws if `contents`, read from `file`, are such a pointer.
    public static void refusePointer(Path file, MemorySegment contents) {
        if (contents.mismatch(POINTER) == POINTER.byteSize()) {
            throw new OvException(
                    file + " is a Git LFS pointer, not the file itself; run `git lfs pull` in its repository");
        }
    }
}
