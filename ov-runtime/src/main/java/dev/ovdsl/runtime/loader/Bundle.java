package dev.ovdsl.runtime.loader;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;

/// The libraries in a natives jar, and their unpacking.
///
/// A file is checked as it is written and then renamed into place, so processes need no lock and never see half of
/// one. It gets a fixed time, which any later write changes: a start need not read it to find damage.
final class Bundle {
    private static final FileTime UNTOUCHED = FileTime.from(Instant.ofEpochSecond(1_767_225_600));
    private static final Duration ABANDONED = Duration.ofHours(1);

    private record Library(String name, long size, long crc) {}

    private final String resources;
    private final String folderName;
    private final List<Library> libraries = new ArrayList<>();

    /// Reads the index: the version, then a line `SIZE CRC32 NAME` for each file.
    Bundle(String platform) {
        resources = "dev/ovdsl/natives/" + platform + "/";
        String index;
        try (InputStream in = open("index")) {
            index = new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new OvException(
                    "OpenVINO could not be loaded: " + e.getMessage()
                            + ". Add dev.ovdsl:ov-natives with the classifier " + platform
                            + ", or name a system install in ovdsl.openvino or OVDSL_OPENVINO",
                    e);
        }
        String[] lines = index.strip().split("\n", -1);
        // If it finds tbbbind, TBB moves each caller to the right cores and back: over half the time of a small call.
        boolean unbound = platform.equals("linux-x86_64") && Processors.areAlike(Path.of("/sys/devices"));
        for (int i = 1; i < lines.length; i++) {
            String[] fields = lines[i].split(" ", 3);
            if (!(unbound && fields[2].startsWith("libtbbbind"))) {
                libraries.add(new Library(fields[2], Long.parseLong(fields[0]), Long.parseLong(fields[1])));
            }
        }
        folderName =
                String.join("-", "openvino", lines[0], platform, Integer.toHexString(Objects.hash(index, unbound)));
    }

    static Bundle forThisMachine() {
        String name = System.getProperty("os.name").toLowerCase(Locale.ROOT);
        String system = name.startsWith("windows") ? "windows" : name.startsWith("mac") ? "macos" : name;
        String processor =
                System.getProperty("os.arch").replace("amd64", "x86_64").replace("aarch64", "arm64");
        return new Bundle(system + "-" + processor);
    }

    /// Writes the files that `cache` lacks or holds damaged, or all of them, and returns their folder.
    Path unpack(Path cache, boolean all) throws IOException {
        Path folder = cache.toAbsolutePath().resolve(folderName);
        removeLeftovers(folder);
        for (Library library : libraries) {
            if (all || !isIntact(library, folder)) {
                Files.createDirectories(folder);
                write(library, folder);
            }
        }
        return folder;
    }

    /// Unpacks into a private temporary folder, which goes when the process ends.
    Path unpackUntilExit() throws IOException {
        Path cache = Files.createTempDirectory("ovdsl");
        Path folder = cache.resolve(folderName);
        cache.toFile().deleteOnExit();
        folder.toFile().deleteOnExit();
        libraries.forEach(library -> folder.resolve(library.name).toFile().deleteOnExit());
        return unpack(cache, true);
    }

    private static boolean isIntact(Library library, Path folder) throws IOException {
        Path file = folder.resolve(library.name);
        if (!Files.isReadable(file)) {
            return false;
        }
        var attributes = Files.readAttributes(file, BasicFileAttributes.class);
        return attributes.size() == library.size
                && attributes.lastModifiedTime().equals(UNTOUCHED);
    }

    private void write(Library library, Path folder) throws IOException {
        Path staged = Files.createTempFile(folder, "unpacking", ".tmp");
        try {
            try (var in = new CheckedInputStream(open(library.name), new CRC32());
                    var out = FileChannel.open(staged, WRITE)) {
                in.transferTo(Channels.newOutputStream(out));
                if (in.getChecksum().getValue() != library.crc) {
                    throw new IOException("the natives jar is damaged: " + library.name + " has a wrong checksum");
                }
                out.force(false);
            }
            Files.setLastModifiedTime(staged, UNTOUCHED);
            moveIntoPlace(staged, library, folder);
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    private static void moveIntoPlace(Path staged, Library library, Path folder) throws IOException {
        try {
            Files.move(staged, folder.resolve(library.name), ATOMIC_MOVE);
        } catch (IOException e) {
            // Windows refuses to replace a library that a faster process has already loaded.
            if (!isIntact(library, folder)) {
                throw e;
            }
        }
    }

    /// Removes what killed processes left. A finished file is spared, since its writer is about to rename it.
    private static void removeLeftovers(Path folder) {
        long before = Instant.now().minus(ABANDONED).toEpochMilli();
        try (var files = Files.newDirectoryStream(folder, "unpacking*.tmp")) {
            for (Path file : files) {
                long modified = file.toFile().lastModified();
                if (modified < before && modified != UNTOUCHED.toMillis()) {
                    Files.deleteIfExists(file);
                }
            }
        } catch (IOException _) {
            // There is no folder yet, or it may only be read.
        }
    }

    private InputStream open(String name) throws IOException {
        InputStream in = Bundle.class.getClassLoader().getResourceAsStream(resources + name);
        if (in == null) {
            throw new IOException(resources + name + " is not on the class path");
        }
        return in;
    }
}
