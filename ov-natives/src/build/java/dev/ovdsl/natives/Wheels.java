package dev.ovdsl.natives;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Downloads Intel's `openvino` wheel with pip, which knows the user's index, proxy and certificates.
final class Wheels {
    private static final Map<String, String> TAGS = Map.of(
            "linux-x86_64", "manylinux_2_28_x86_64",
            "linux-arm64", "manylinux_2_35_aarch64",
            "macos-arm64", "macosx_11_0_arm64",
            "windows-x86_64", "win_amd64");

    private Wheels() {}

    /// The wheel for `platform`, downloaded into `cache` unless it is there.
    static Path fetch(String version, String platform, Path cache) throws IOException, InterruptedException {
        String tag = TAGS.get(platform);
        if (tag == null) {
            throw new IOException("Intel has no wheel for " + platform + "; there are " + TAGS.keySet());
        }
        Path wheel = cache.resolve(platform + ".whl");
        if (!Files.exists(wheel)) {
            Path folder = Files.createTempDirectory(cache, "download");
            download(version, tag, folder);
            try (var files = Files.list(folder)) {
                Files.move(files.findFirst().orElseThrow(), wheel, ATOMIC_MOVE);
            }
            Files.delete(folder);
        }
        return wheel;
    }

    private static void download(String version, String tag, Path folder) throws IOException, InterruptedException {
        var command = new ArrayList<>(List.of(python(), "-m", "pip", "download", "--quiet", "--no-deps"));
        command.addAll(List.of("--only-binary", ":all:", "--python-version", "3.11", "--platform", tag));
        command.addAll(List.of("--dest", folder.toString(), "openvino==" + version));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) {
            throw new IOException("pip could not download OpenVINO: " + String.join(" ", command));
        }
    }

    private static String python() throws IOException, InterruptedException {
        var failure = new IOException("Python with pip is needed to download OpenVINO; tried python3, python and py");
        for (String name : List.of("python3", "python", "py")) {
            try {
                var probe = new ProcessBuilder(name, "-m", "pip", "--version").redirectOutput(Redirect.DISCARD);
                if (probe.start().waitFor() == 0) {
                    return name;
                }
            } catch (IOException e) {
                failure.addSuppressed(e);
            }
        }
        throw failure;
    }
}
