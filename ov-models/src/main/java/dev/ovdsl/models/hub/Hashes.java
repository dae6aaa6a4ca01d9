package dev.ovdsl.models.hub;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/// The hashes that hubs name files by.
final class Hashes {
    private static final int SHA_256_DIGITS = 64;

    private Hashes() {}

    static String sha256(Path file) throws IOException {
        return digest("SHA-256", "", file);
    }

    /// Whether `hash` is the file's SHA-256, its Git object name or, as on some mirrors, its SHA-1.
    static boolean matches(Path file, String hash) throws IOException {
        if (hash.length() == SHA_256_DIGITS) {
            return hash.equals(sha256(file));
        }
        return hash.equals(digest("SHA-1", "blob " + Files.size(file) + "\0", file))
                || hash.equals(digest("SHA-1", "", file));
    }

    private static String digest(String algorithm, String prefix, Path file) throws IOException {
        try (var sink = new DigestOutputStream(OutputStream.nullOutputStream(), MessageDigest.getInstance(algorithm))) {
            sink.write(prefix.getBytes(US_ASCII));
            Files.copy(file, sink);
            return HexFormat.of().formatHex(sink.getMessageDigest().digest());
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every JDK has " + algorithm, e);
        }
    }
}
