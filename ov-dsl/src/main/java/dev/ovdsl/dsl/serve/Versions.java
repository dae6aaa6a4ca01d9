package dev.ovdsl.dsl.serve;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.io.MoreFiles;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.files.SafeFiles;
import dev.ovdsl.ops.ir.Ir;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The numbered folders of one served model, and the steps that change a repository whole or not at all.
record Versions(Path folder) {
    /// Model Server reads a folder's leading digits as its version, whatever follows them.
    private static final Pattern NUMBER = Pattern.compile("\\d{1,18}");

    /// What goes into a staged folder.
    interface Filling {
        void writeTo(Path staged) throws IOException;
    }

    /// The highest version, or 0.
    long latest() throws IOException {
        if (!Files.isDirectory(folder)) {
            return 0;
        }
        try (var entries = Files.list(folder)) {
            return entries.map(entry -> NUMBER.matcher(entry.getFileName().toString()))
                    .filter(Matcher::lookingAt)
                    .mapToLong(number -> Long.parseLong(number.group()))
                    .max()
                    .orElse(0);
        }
    }

    Path of(long version) {
        return folder.resolve(Long.toString(version));
    }

    /// Adds the next version, with `model` as `file`, and returns its folder.
    Path add(Model model, String file, List<Path> companions) throws IOException {
        return add(model, file, companions, _ -> {});
    }

    /// As above, with a last step once the version is written and before it appears.
    Path add(Model model, String file, List<Path> companions, Filling last) throws IOException {
        Path version = of(latest() + 1);
        Files.createDirectories(folder);
        create(version, staged -> {
            Ir.write(model, staged.resolve(file));
            for (Path companion : companions) {
                Path copy = staged.resolve(companion.getFileName());
                Problem.require(!Files.exists(copy), "Two files of the version are called %s", copy.getFileName());
                SafeFiles.replace(copy, channel -> Files.copy(companion, Channels.newOutputStream(channel)));
            }
            last.writeTo(staged);
        });
        return version;
    }

    /// Fills a hidden folder and renames it to `target`. What a killed publisher left there is cleared first.
    static void create(Path target, Filling filling) throws IOException {
        Path staged = target.resolveSibling(".ovdsl-staged");
        clear(staged);
        try {
            filling.writeTo(Files.createDirectory(staged));
            Files.move(staged, target, ATOMIC_MOVE);
        } finally {
            clear(staged);
        }
    }

    /// Replaces a config, or the file that it links to.
    static void writeConfig(Path file, String text) throws IOException {
        SafeFiles.replace(
                Files.exists(file) ? file.toRealPath() : file,
                channel -> Channels.newOutputStream(channel).write(text.getBytes(UTF_8)));
    }

    private static void clear(Path staged) throws IOException {
        if (Files.exists(staged, NOFOLLOW_LINKS)) {
            MoreFiles.deleteRecursively(staged, ALLOW_INSECURE);
        }
    }
}
