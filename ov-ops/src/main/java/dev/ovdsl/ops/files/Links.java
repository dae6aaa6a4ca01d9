package dev.ovdsl.ops.files;

import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.regex.Pattern;

/// Keeps symbolic links from leading out of a model's folder. Git and archives carry links, so a model from a stranger
/// could otherwise have any file of this machine copied into its export.
///
/// The property `ovdsl.followLinks` or the variable `OVDSL_FOLLOW_LINKS`, set to `true` or `1`, allows all links.
public final class Links {
    private static final String BLOBS = "blobs";
    private static final Pattern HASH = Pattern.compile("[0-9a-f]{40}|[0-9a-f]{64}");

    private Links() {}

    /// Returns `file`, which was looked up in `folder`, unless it really lies elsewhere. A missing file passes.
    public static Path requireInside(Path folder, Path file) {
        try {
            Path target = file.toRealPath();
            if (!allows(folder.toRealPath(), target)) {
                throw new OvException(file + " is a link to " + target + ", outside the model's folder;"
                        + " copy that file in, or set OVDSL_FOLLOW_LINKS=1 if you trust the folder");
            }
        } catch (NoSuchFileException _) {
            // Its reader says so, with the way out.
        } catch (IOException e) {
            throw SafeFiles.failure("read", file, e);
        }
        return file;
    }

    /// The same for a `file` that belongs to one that the user `named`. If that is a link, `file` may follow it.
    public static Path requireBeside(Path named, Path file) {
        try {
            if (file.toRealPath().startsWith(named.toRealPath().resolveSibling(""))) {
                return file;
            }
        } catch (IOException _) {
            // Judged below.
        }
        return requireInside(named.toAbsolutePath().resolveSibling("."), file);
    }

    private static boolean allows(Path folder, Path target) {
        return target.startsWith(folder) || isCached(folder, target) || followsAll();
    }

    /// Hugging Face's cache links a snapshot to the blobs beside it, and other folders to blobs that only someone who
    /// knows their hash can name.
    private static boolean isCached(Path folder, Path target) {
        for (Path above = folder; above != null; above = above.getParent()) {
            if (above.endsWith("snapshots") && target.startsWith(above.resolveSibling(BLOBS))) {
                return true;
            }
        }
        Path shelf = target.resolveSibling("");
        return HASH.matcher(String.valueOf(target.getFileName())).matches()
                && (shelf.endsWith(BLOBS) || shelf.resolveSibling("").endsWith(BLOBS));
    }

    private static boolean followsAll() {
        String setting = System.getProperty("ovdsl.followLinks", System.getenv("OVDSL_FOLLOW_LINKS"));
        return "1".equals(setting) || Boolean.parseBoolean(setting);
    }
}
