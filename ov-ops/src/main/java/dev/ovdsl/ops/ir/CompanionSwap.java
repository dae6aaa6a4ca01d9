package dev.ovdsl.ops.ir;

import static com.google.common.io.RecursiveDeleteOption.ALLOW_INSECURE;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import com.google.common.io.MoreFiles;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// The steps of a [PairSwap] that replace the files beside the pair, such as a tokenizer, and that undo this.
///
/// ```text
/// .NAME.xml.with/new/FILE      waits to move in
/// .NAME.xml.with/old/FILE      was moved out for it
/// .NAME.xml.with/added/FILE    empty: there was nothing to move out
/// ```
final class CompanionSwap {
    private final Path xml;
    private final Path folder;
    private final Path staged;
    private final Path backups;
    private final Path added;
    private final PairSwap.Observer observer;

    CompanionSwap(Path xml, PairSwap.Observer observer) {
        this.xml = xml;
        this.folder = SafeFiles.beside(xml, "with");
        this.staged = folder.resolve("new");
        this.backups = folder.resolve("old");
        this.added = folder.resolve("added");
        this.observer = observer;
    }

    Path folder() {
        return folder;
    }

    /// A companion that is in place already is not touched, so the folder may be its own.
    void stage(Path companion) throws IOException {
        Path target = placeOf(companion);
        SafeFiles.prepare(target);
        if (!Files.exists(target) || Files.mismatch(companion, target) >= 0) {
            observer.beforeStep();
            try (FileChannel channel = SafeFiles.stage(namesake(staged, target), target)) {
                Files.copy(companion, Channels.newOutputStream(channel));
                channel.force(false);
            }
        }
    }

    void moveIn() throws IOException {
        for (Path file : filesIn(staged)) {
            Path target = placeOf(file);
            if (Files.exists(target, NOFOLLOW_LINKS)) {
                move(target, namesake(backups, file));
            } else {
                observer.beforeStep();
                Files.createFile(namesake(added, file));
            }
            move(file, target);
        }
    }

    /// Undoes as much of [#moveIn] as was done.
    void moveBack() throws IOException {
        for (Path mark : filesIn(added)) {
            if (!Files.exists(staged.resolve(mark.getFileName()))) {
                observer.beforeStep();
                Files.deleteIfExists(placeOf(mark));
            }
            Files.delete(mark);
        }
        for (Path backup : filesIn(backups)) {
            move(backup, placeOf(backup));
        }
    }

    void clear() throws IOException {
        if (Files.exists(folder, NOFOLLOW_LINKS)) {
            observer.beforeStep();
            MoreFiles.deleteRecursively(folder, ALLOW_INSECURE);
        }
    }

    private Path placeOf(Path file) {
        return xml.resolveSibling(file.getFileName());
    }

    private static Path namesake(Path part, Path file) throws IOException {
        return Files.createDirectories(part).resolve(file.getFileName());
    }

    // A downloaded model may bring these folders as links, to have the files of other folders moved.
    private List<Path> filesIn(Path part) throws IOException {
        boolean isOurs = Files.isDirectory(folder, NOFOLLOW_LINKS) && Files.isDirectory(part, NOFOLLOW_LINKS);
        return isOurs ? MoreFiles.listFiles(part) : List.of();
    }

    private void move(Path from, Path to) throws IOException {
        observer.beforeStep();
        Files.move(from, to, ATOMIC_MOVE);
    }
}
