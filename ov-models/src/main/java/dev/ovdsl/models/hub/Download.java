package dev.ovdsl.models.hub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.PathLock;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/// Brings one file into the cache's blobs. It grows under a hidden name and gets its real one only
/// when it is whole and checked.
final class Download {
    private static final String PART = ".part";

    private final Http http;
    private final RemoteFile remote;
    private final Path blobs;
    private final Progress progress;
    private final Path part;

    Download(Http http, RemoteFile remote, Path blobs, Progress progress) {
        this.http = http;
        this.remote = remote;
        this.blobs = blobs;
        this.progress = progress;
        String key = remote.hash() != null
                ? remote.hash()
                : UUID.nameUUIDFromBytes(remote.address().toString().getBytes(UTF_8))
                        .toString();
        this.part = blobs.resolve("." + key + PART);
    }

    /// The blob with the file's contents.
    Path fetch() throws IOException {
        Files.createDirectories(blobs);
        try (var _ = PathLock.acquire(lockOf(part))) {
            try {
                if (remote.hash() != null && Files.isRegularFile(blobs.resolve(remote.hash()))) {
                    return blobs.resolve(remote.hash());
                }
                clearAbandoned();
                Path blob = blobs.resolve(http.retrying(true, this::attempt));
                Files.move(part, blob, ATOMIC_MOVE);
                progress.update(remote.name(), Files.size(blob), Files.size(blob));
                return blob;
            } finally {
                Files.deleteIfExists(part);
            }
        }
    }

    // What killed processes left of other files. A part that is still locked is in use.
    private void clearAbandoned() throws IOException {
        try (DirectoryStream<Path> parts = Files.newDirectoryStream(blobs, ".*" + PART)) {
            for (Path other : parts) {
                try (PathLock lock = PathLock.tryAcquire(lockOf(other))) {
                    if (lock != null) {
                        Files.deleteIfExists(other);
                    }
                }
            }
        }
    }

    private static Path lockOf(Path part) {
        return SafeFiles.beside(part, "lock");
    }

    /// Completes the part and returns its blob's name.
    private String attempt() throws IOException {
        try (var channel = FileChannel.open(part, CREATE, WRITE)) {
            if (remote.hash() == null) {
                channel.truncate(0); // nothing would show if the pieces were of two versions
            }
            receiveWhileAdvancing(channel);
            channel.force(false);
        }
        try {
            return verifiedName();
        } catch (Unavailable e) {
            Files.delete(part);
            throw e;
        }
    }

    // A connection that drops after getting further than before does not use up a retry.
    private void receiveWhileAdvancing(FileChannel channel) throws IOException {
        while (true) {
            long before = channel.size();
            try {
                receive(channel);
                return;
            } catch (Unavailable e) {
                if (remote.hash() == null || channel.size() <= before) {
                    throw e;
                }
            }
        }
    }

    private void receive(FileChannel channel) throws IOException {
        try (Answer answer = http.get(remote.address(), channel.size())) {
            long done = startOf(answer, channel);
            long total = remote.size() >= 0 || answer.length() < 0 ? remote.size() : done + answer.length();
            channel.truncate(done).position(done);
            for (List<ByteBuffer> buffers = answer.next(); buffers != null; buffers = answer.next()) {
                if (done != total) {
                    progress.update(remote.name(), done, total);
                }
                for (ByteBuffer buffer : buffers) {
                    while (buffer.hasRemaining()) {
                        done += channel.write(buffer);
                    }
                }
                if (total >= 0 && done > total) {
                    channel.truncate(0);
                    throw new Unavailable("it sent more than the " + total + " bytes that it announced");
                }
            }
            if (done < total) {
                throw new Unavailable("it sent only " + done + " of " + total + " bytes");
            }
        }
    }

    /// The offset in the file of the answer's first byte.
    private long startOf(Answer answer, FileChannel channel) throws IOException {
        long asked = channel.size();
        int status = answer.status();
        if (status == 200) {
            return 0;
        }
        if (status == 206 && answer.header("Content-Range").orElse("").startsWith("bytes " + asked + "-")) {
            return asked;
        }
        if (status == 206 || status == 416) {
            channel.truncate(0);
            throw new Unavailable("it could not resume the download");
        }
        throw new OvException("cannot download " + remote.address() + ": the answer was HTTP " + status);
    }

    private String verifiedName() throws IOException {
        if (remote.hash() == null) {
            return Hashes.sha256(part);
        }
        if (!Hashes.matches(part, remote.hash())) {
            throw new Unavailable("what it sent does not have the hash " + remote.hash() + " that it announced");
        }
        return remote.hash();
    }
}
