package dev.ovdsl.ops.files;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributeView;

/// Writes files so that a failure or a kill never leaves half of one under its real name.
public final class SafeFiles {
    private SafeFiles() {}

    /// Creates or replaces `file`, and its folder if need be. Readers see the old contents or the
    /// new, and a mapping of the old file stays valid.
    public static void replace(Path file, Content content) {
        try {
            prepare(file);
            Path staged = beside(file, "new");
            try (var _ = PathLock.acquire(beside(file, "lock"))) {
                try {
                    Files.deleteIfExists(staged);
                    try (FileChannel channel = stage(staged, file)) {
                        content.writeTo(channel);
                        channel.force(false);
                    }
                    Files.move(staged, file, ATOMIC_MOVE);
                } finally {
                    Files.deleteIfExists(staged);
                }
            }
        } catch (IOException e) {
            throw failure("write", file, e);
        }
    }

    /// Checks that a file can stand at `file`, and creates its folder.
    public static void prepare(Path file) throws IOException {
        if (Files.isDirectory(file)) {
            throw new OvException("cannot write " + file + ": it is a folder");
        }
        Files.createDirectories(file.toAbsolutePath().getParent());
    }

    /// The hidden neighbour `.NAME.suffix` of `file`.
    public static Path beside(Path file, String suffix) {
        return file.resolveSibling("." + file.getFileName() + "." + suffix);
    }

    /// Creates `staged`, which is to replace `target`. As in an ordinary overwrite, it gets the
    /// permissions of `target` if that exists.
    public static FileChannel stage(Path staged, Path target) throws IOException {
        FileChannel channel = FileChannel.open(staged, CREATE_NEW, WRITE);
        var view = Files.getFileAttributeView(staged, PosixFileAttributeView.class);
        try {
            if (view != null && Files.isRegularFile(target)) {
                view.setPermissions(Files.getPosixFilePermissions(target));
            }
        } catch (IOException _) {
            // Some mounts have fixed permissions, which both files then share.
        }
        return channel;
    }

    /// Whether `relativePath`, which came from a file or a server, names something inside the folder
    /// it is resolved against, on every system. Only its text is judged, not links on the way.
    public static boolean staysInside(String relativePath) {
        for (String part : relativePath.split("/", -1)) {
            if (part.isEmpty() || part.equals("..") || part.contains("\\") || part.contains(":")) {
                return false;
            }
        }
        try {
            return !Path.of(relativePath).isAbsolute();
        } catch (InvalidPathException _) {
            return false;
        }
    }

    /// An error that reads "cannot `action` `file`", with the reason in plain words.
    public static OvException failure(String action, Path file, IOException cause) {
        String reason = switch (cause) {
            case NoSuchFileException e -> "there is no " + e.getFile();
            case AccessDeniedException e -> "no permission for " + e.getFile();
            case FileAlreadyExistsException e -> "the file " + e.getFile() + " is in the way";
            default -> cause.getMessage() == null ? cause.toString() : cause.getMessage();
        };
        return new OvException("cannot " + action + " " + file + ": " + reason, cause);
    }
}
