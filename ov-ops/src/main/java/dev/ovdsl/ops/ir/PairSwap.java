package dev.ovdsl.ops.ir;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import dev.ovdsl.ops.files.Content;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/// The steps that replace an XML file and its weights, and that undo an unfinished replacement.
/// The caller holds the pair's lock.
///
/// The XML leaves first and arrives last. So whenever it is in place, the weights and companions beside
/// it are its own, and whenever it is not, the backups hold whatever has been moved away.
final class PairSwap {
    /// Called before each change to the folder. Tests fail or die here.
    interface Observer {
        Observer NONE = new Observer() {};

        default void beforeStep() throws IOException {}
    }

    private record Slot(Path file, Path staged, Path backup) {
        Slot(Path file) {
            this(file, SafeFiles.beside(file, "new"), SafeFiles.beside(file, "old"));
        }
    }

    private final Slot xml;
    private final Slot weights;
    private final CompanionSwap companions;
    private final Observer observer;

    PairSwap(Path xml, Path weights, Observer observer) {
        this.xml = new Slot(xml);
        this.weights = new Slot(weights);
        this.companions = new CompanionSwap(xml, observer);
        this.observer = observer;
    }

    Path lockFile() {
        return SafeFiles.beside(xml.file, "lock");
    }

    /// Whether a replacement is under way or was cut short.
    boolean isUnsettled() {
        return Stream.of(lockFile(), xml.backup, weights.backup, xml.staged, weights.staged, companions.folder())
                .anyMatch(PairSwap::exists);
    }

    void replace(Content xmlContent, Content weightsContent, List<Path> files) throws IOException {
        // Staged weights exist whenever staged XML does, until they are moved into place.
        try (FileChannel weightsChannel = stage(weights);
                FileChannel xmlChannel = stage(xml)) {
            xmlContent.writeTo(xmlChannel);
            weightsContent.writeTo(weightsChannel);
            observer.beforeStep();
            xmlChannel.force(false);
            weightsChannel.force(false);
        }
        for (Path file : files) {
            companions.stage(file);
        }
        moveIfPresent(xml.file, xml.backup);
        moveIfPresent(weights.file, weights.backup);
        move(weights.staged, weights.file);
        companions.moveIn();
        move(xml.staged, xml.file);
        syncFolder();
    }

    /// Brings back the old pair unless the new one is in place, and deletes the rest. This too can
    /// be cut short at any step and run again.
    void settle() throws IOException {
        if (!exists(xml.file)) {
            if (exists(xml.staged) && !exists(weights.staged)) {
                companions.moveBack();
                moveIfPresent(weights.file, weights.staged);
            }
            moveIfPresent(weights.backup, weights.file);
            moveIfPresent(xml.backup, xml.file);
        }
        for (Path leftover : List.of(xml.staged, weights.staged, xml.backup, weights.backup)) {
            if (exists(leftover)) {
                observer.beforeStep();
                Files.delete(leftover);
            }
        }
        companions.clear();
    }

    private FileChannel stage(Slot slot) throws IOException {
        observer.beforeStep();
        return SafeFiles.stage(slot.staged, slot.file);
    }

    private void moveIfPresent(Path from, Path to) throws IOException {
        if (exists(from)) {
            move(from, to);
        }
    }

    private void move(Path from, Path to) throws IOException {
        observer.beforeStep();
        Files.move(from, to, ATOMIC_MOVE);
    }

    // The renames reach the disk before the backups go.
    private void syncFolder() {
        try (var folder = FileChannel.open(xml.file.toAbsolutePath().getParent())) {
            folder.force(true);
        } catch (IOException _) {
            // Windows and some network mounts cannot sync a folder.
        }
    }

    private static boolean exists(Path path) {
        return Files.exists(path, NOFOLLOW_LINKS);
    }
}
