package dev.ovdsl.natives;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;

/// Packs the libraries and licences of Intel's wheel into one jar a platform.
///
/// A jar holds `dev/ovdsl/natives/PLATFORM/`: the libraries and a file `index`, whose first line is the OpenVINO
/// version and whose other lines are `SIZE CRC32 NAME`. Wheels and finished jars are kept in a cache.
public final class Packer {
    /// Part of a cached jar's name: raise it when the content changes.
    private static final int LAYOUT = 1;

    private static final Pattern LIBRARY = Pattern.compile("openvino/libs/[^/]+");
    private static final Pattern UNUSED = Pattern.compile(".*(paddle|pytorch|tensorflow|jax|gguf).*|.*\\.lib");
    private static final Pattern LICENCE = Pattern.compile("[^/]+\\.dist-info/licenses/.*[^/]");

    private Packer() {}

    /// Arguments: the OpenVINO version, platforms joined by commas, the cache folder and the output folder.
    public static void main(String[] args) throws IOException, InterruptedException {
        String version = args[0];
        Path cache = Files.createDirectories(Path.of(args[2], version));
        try (var lockFile = FileChannel.open(cache.resolve("lock"), CREATE, WRITE);
                var _ = lockFile.lock()) {
            for (String platform : args[1].split(",", -1)) {
                Path jar = cache.resolve(platform + "-" + LAYOUT + ".jar");
                if (!Files.exists(jar)) {
                    pack(Wheels.fetch(version, platform, cache), version, platform, jar);
                }
                copyIfChanged(jar, Path.of(args[3], "ov-natives-" + platform + ".jar"));
            }
        }
    }

    private static void pack(Path wheel, String version, String platform, Path jar) throws IOException {
        Path staged = jar.resolveSibling("staged.jar");
        String folder = "dev/ovdsl/natives/" + platform + "/";
        var index = new StringBuilder(version).append('\n');
        try (var in = new ZipFile(wheel.toFile());
                var out = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(staged)))) {
            add(out, "META-INF/MANIFEST.MF", text(manifest(version, platform)));
            for (ZipEntry entry : Collections.list(in.entries())) {
                String path = entry.getName();
                String name = path.substring(path.lastIndexOf('/') + 1);
                if (LICENCE.matcher(path).matches()) {
                    add(out, "META-INF/licenses/openvino/" + name, in.getInputStream(entry));
                } else if (LIBRARY.matcher(path).matches()
                        && !UNUSED.matcher(name).matches()) {
                    add(out, folder + name, in.getInputStream(entry));
                    index.append(entry.getSize() + " " + entry.getCrc() + " " + name + "\n");
                }
            }
            add(out, folder + "index", text(index.toString()));
        }
        Files.move(staged, jar, ATOMIC_MOVE);
    }

    private static String manifest(String version, String platform) {
        return """
                Manifest-Version: 1.0
                Automatic-Module-Name: dev.ovdsl.natives.%s
                Implementation-Title: OpenVINO Runtime
                Implementation-Vendor: Intel Corporation
                Implementation-Version: %s
                """.formatted(platform.replace('-', '.'), version);
    }

    private static InputStream text(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }

    private static void add(ZipOutputStream out, String name, InputStream content) throws IOException {
        var entry = new ZipEntry(name);
        entry.setTimeLocal(LocalDateTime.of(2026, 1, 1, 0, 0));
        out.putNextEntry(entry);
        try (content) {
            content.transferTo(out);
        }
    }

    private static void copyIfChanged(Path source, Path target) throws IOException {
        if (!Files.exists(target) || Files.mismatch(source, target) >= 0) {
            Files.copy(source, target, REPLACE_EXISTING, COPY_ATTRIBUTES);
        }
    }
}
