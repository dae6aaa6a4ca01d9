package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.Content;
import dev.ovdsl.ops.files.GitLfs;
import dev.ovdsl.ops.files.Links;
import dev.ovdsl.ops.files.PathLock;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/// The two files of an export, `NAME.xml` and `NAME.bin`, replaced and opened as one.
///
/// A failure or a kill at any point of a replacement leaves the old pair, the new pair, or a backup
/// that the next read or write restores. Threads and processes may read and write at the same time.
public final class ModelFiles {
    private static final int OPEN_ATTEMPTS = 1000;

    /// An XML file and the weights that were written with it, if there is such a file.
    public record Pair(MappedFile xml, Optional<MappedFile> weights) {}

    private ModelFiles() {}

    /// Where the weights of `xml` are: the same name, ending in `.bin`.
    public static Path weightsOf(Path xml) {
        String name = String.valueOf(xml.getFileName());
        int dot = name.lastIndexOf('.');
        return xml.resolveSibling((dot < 0 ? name : name.substring(0, dot)) + ".bin");
    }

    /// Writes both files, the XML first, creating their folder. Earlier files are replaced only
    /// once both are whole, and arrays mapped from them stay valid.
    public static void replace(Path xml, Content xmlContent, Content weights) {
        replace(xml, xmlContent, weights, List.of(), PairSwap.Observer.NONE);
    }

    static void replace(
            Path xml, Content xmlContent, Content weights, List<Path> companions, PairSwap.Observer observer) {
        String name = String.valueOf(xml.getFileName());
        if (!name.regionMatches(true, name.length() - 4, ".xml", 0, 4)) {
            throw new OvException("cannot write " + xml + ": the name of an IR file ends in .xml");
        }
        for (Path companion : companions) {
            Path place = xml.resolveSibling(String.valueOf(companion.getFileName()));
            if (place.equals(xml) || place.equals(weightsOf(xml))) {
                throw new OvException("cannot write " + xml + ": " + companion + " would replace the model's own file");
            }
        }
        var swap = new PairSwap(xml, weightsOf(xml), observer);
        try {
            SafeFiles.prepare(xml);
            SafeFiles.prepare(weightsOf(xml));
            try (var _ = PathLock.acquire(swap.lockFile())) {
                swap.settle();
                try {
                    swap.replace(xmlContent, weights, companions);
                } finally {
                    settleIfPossible(swap);
                }
            }
        } catch (IOException e) {
            throw SafeFiles.failure("write", xml, e);
        }
    }

    private static void settleIfPossible(PairSwap swap) {
        try {
            swap.settle();
        } catch (IOException _) {
            // The outcome of the write stands, and the next read or write settles the rest.
        }
    }

    /// Restores the earlier export if a write was killed halfway, and clears its leftovers. Waits
    /// only if a write is swapping the files just now.
    public static void recover(Path xml) {
        var swap = new PairSwap(xml, weightsOf(xml), PairSwap.Observer.NONE);
        if (!swap.isUnsettled()) {
            return;
        }
        boolean readable = Files.exists(xml);
        try (var lock = readable ? PathLock.tryAcquire(swap.lockFile()) : PathLock.acquire(swap.lockFile())) {
            if (lock != null) {
                swap.settle();
            }
        } catch (IOException e) {
            // Someone who may only read the folder leaves the clearing to its owner.
            if (!Files.exists(xml)) {
                throw SafeFiles.failure("restore the backup left by an unfinished write of", xml, e);
            }
        }
    }

    /// Recovers, then maps both files. They belong together even if a write is going on.
    public static Pair open(Path xml) {
        var swap = new PairSwap(xml, weightsOf(xml), PairSwap.Observer.NONE);
        for (int attempt = 0; attempt < OPEN_ATTEMPTS; attempt++) {
            recover(xml);
            Optional<MappedFile> graph = mapIfPresent(xml);
            if (graph.isEmpty()) {
                if (!swap.isUnsettled() && !Files.exists(xml)) {
                    throw new OvException(xml + ": no such file");
                }
                continue;
            }
            Links.requireBeside(xml, weightsOf(xml));
            Optional<MappedFile> weights = mapIfPresent(weightsOf(xml));
            if (graph.get().isCurrent()
                    && (weights.isPresent() ? weights.get().isCurrent() : !Files.exists(weightsOf(xml)))) {
                return new Pair(graph.get(), weights);
            }
        }
        throw new OvException("cannot read " + xml + ": it is being replaced over and over");
    }

    private static Optional<MappedFile> mapIfPresent(Path path) {
        try {
            MappedFile file = MappedFile.open(path);
            GitLfs.refusePointer(path, file.bytes());
            return Optional.of(file);
        } catch (OvException e) {
            if (e.getCause() instanceof NoSuchFileException) {
                return Optional.empty();
            }
            throw e;
        }
    }
}
