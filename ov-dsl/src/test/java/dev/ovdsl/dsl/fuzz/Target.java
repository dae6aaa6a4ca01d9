package dev.ovdsl.dsl.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// A parser under test, with what a fuzzer needs to get into it.
interface Target {
    /// Parses `input`, with `dir` for its files, and returns whether it was valid. Anything thrown is a finding.
    boolean accepts(byte[] input, Path dir) throws IOException;

    /// Valid inputs to start from.
    List<byte[]> seeds(Path dir) throws IOException;

    /// The words of the format.
    List<String> words();

    /// Numbers at which arithmetic overflows or work explodes.
    List<String> EXTREMES = List.of(
            "0", "-1", "65", "100000000", "2147483647", "4294967296", "9223372036854775807", "-9223372036854775808");

    static Target named(String name) {
        return switch (name) {
            case "ir" -> new IrTarget();
            case "arrays" -> new ArraysTarget();
            case "einx" -> new EinxTarget();
            case "index" -> new IndexTarget();
            default -> throw new IllegalArgumentException("the targets are ir, arrays, einx and index, not " + name);
        };
    }

    /// Whether `work` succeeds. It may fail only with an [OvException] that names `place` and hides no bug.
    static boolean succeeds(String place, Runnable work) {
        try {
            work.run();
            return true;
        } catch (OvException refusal) {
            if (!refusal.getMessage().contains(place)) {
                throw new AssertionError("the message does not name " + place, refusal);
            }
            for (Throwable cause = refusal.getCause(); cause != null; cause = cause.getCause()) {
                if (isBug(cause)) {
                    throw new AssertionError("the refusal hides a bug", cause);
                }
            }
            return false;
        }
    }

    static List<byte[]> texts(String... texts) {
        return Stream.of(texts).map(text -> text.getBytes(UTF_8)).toList();
    }

    private static boolean isBug(Throwable cause) {
        boolean bare = cause instanceof NullPointerException
                || cause instanceof ClassCastException
                || cause instanceof IndexOutOfBoundsException
                || cause instanceof NegativeArraySizeException;
        // The XML parser has faults of its own on damaged text.
        return bare
                && Stream.of(cause.getStackTrace())
                        .noneMatch(at -> at.getClassName().contains(".aalto."));
    }
}
