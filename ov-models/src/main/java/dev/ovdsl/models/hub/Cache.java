package dev.ovdsl.models.hub;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ovdsl.ops.FileRegion;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/// One repository's folder in the Hugging Face cache.
///
/// ```text
/// refs/BRANCH              the commit that the branch pointed to
/// blobs/HASH               contents
/// snapshots/COMMIT/FILE    a link to a blob
/// .no_exist/COMMIT/FILE    empty: the commit has no such file
/// ```
final class Cache {
    private final Path root;
    private final Path refFile;

    Cache(Path cache, Revision revision) {
        this.root = cache.toAbsolutePath()
                .resolve("models--" + revision.repository().replace("/", "--"));
        this.refFile = root.resolve("refs").resolve(revision.ref());
    }

    Path root() {
        return root;
    }

    Path blobs() {
        return root.resolve("blobs");
    }

    Path pathOf(String commit, String file) {
        return root.resolve("snapshots").resolve(commit).resolve(file);
    }

    boolean has(String commit, String file) {
        return Files.isRegularFile(pathOf(commit, file));
    }

    boolean knowsMissing(String commit, String file) {
        return Files.isRegularFile(missingMark(commit, file));
    }

    /// The commit of the last look-up, if there was one.
    @Nullable
    String lastCommit() {
        try {
            String commit = Files.readString(refFile, ISO_8859_1).strip();
            return Revision.isCommit(commit) ? commit : null;
        } catch (IOException _) {
            return null;
        }
    }

    boolean wasLookedUpWithin(Duration maxAge) {
        try {
            Instant lookedUp = Files.getLastModifiedTime(refFile).toInstant();
            return Duration.between(lookedUp, Instant.now()).abs().compareTo(maxAge) < 0;
        } catch (IOException _) {
            return false;
        }
    }

    void rememberCommit(String commit) {
        try {
            SafeFiles.replace(refFile, NdArray.wrap(commit.getBytes(ISO_8859_1))::writeTo);
        } catch (OvException _) {
            // A read-only cache still serves what it has; the branch is looked up again next time.
        }
    }

    void rememberMissing(String commit, String file) {
        Path mark = missingMark(commit, file);
        try {
            Files.createDirectories(mark.getParent());
            Files.write(mark, new byte[0]);
        } catch (IOException _) {
            // As above: the hub is asked again next time.
        }
    }

    /// Makes `blob` the contents of `file` in a commit's snapshot.
    Path link(String commit, String file, Path blob) throws IOException {
        Path link = pathOf(commit, file);
        Path folder = Files.createDirectories(link.getParent());
        if (Files.isSymbolicLink(link) && !Files.exists(link)) {
            Files.deleteIfExists(link);
        }
        try {
            Files.createSymbolicLink(link, folder.toRealPath().relativize(blob.toRealPath()));
        } catch (IOException | UnsupportedOperationException _) {
            // Someone else was quicker, or this user or file system has no links.
            if (!has(commit, file)) {
                MappedFile contents = MappedFile.open(blob);
                SafeFiles.replace(link, new FileRegion(contents, 0, contents.size())::writeTo);
            }
        }
        return link;
    }

    private Path missingMark(String commit, String file) {
        return root.resolve(".no_exist").resolve(commit).resolve(file);
    }
}
