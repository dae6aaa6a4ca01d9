package dev.ovdsl.runtime.loader;

import dev.ovdsl.ops.OvException;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.SymbolLookup;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// OpenVINO's C library, loaded once for the life of the process.
///
/// It comes from the install that the property `ovdsl.openvino` or the variable `OVDSL_OPENVINO` names, and otherwise
/// from the natives jar.
public final class NativeLibrary {
    private static final Pattern C_LIBRARY = Pattern.compile("(lib)?openvino_c[.\\d]*\\.(so|dylib|dll)[.\\d]*");

    /// Where a folder of libraries, Intel's archives and Intel's Python package keep the C library.
    private static final List<String> INSTALL_FOLDERS = List.of(
            "",
            "libs",
            "lib",
            "runtime/lib/intel64",
            "runtime/lib/aarch64",
            "runtime/lib/arm64/Release",
            "runtime/bin/intel64/Release");

    /// Windows does not look beside a library for what it needs, and Intel's archives keep TBB elsewhere.
    private static final Pattern TBB = Pattern.compile("tbb12\\.dll|libtbb\\.so\\.12|libtbb\\.12\\.dylib");

    private static @Nullable SymbolLookup loaded;

    private NativeLibrary() {}

    /// The library's symbols. A failure says what was tried, and the next call tries again.
    public static synchronized SymbolLookup load() {
        if (loaded == null) {
            String install = setting("ovdsl.openvino", "OVDSL_OPENVINO");
            loaded = install == null ? loadBundled() : loadInstall(install);
        }
        return loaded;
    }

    private static SymbolLookup loadInstall(String install) {
        var tried = new ArrayList<String>();
        for (String folder : INSTALL_FOLDERS) {
            try {
                Path path = Path.of(install, folder).toAbsolutePath();
                Path library = Files.isRegularFile(path) ? path : find(path, C_LIBRARY);
                if (library != null) {
                    openIfPresent(find(Path.of(install, "runtime/3rdparty/tbb/lib"), TBB));
                    openIfPresent(find(Path.of(install, "runtime/3rdparty/tbb/bin"), TBB));
                    return open(library);
                }
                tried.add(path + ": no openvino_c library");
            } catch (IOException | IllegalArgumentException e) {
                tried.add(e.toString());
            }
        }
        throw failure("the install that ovdsl.openvino or OVDSL_OPENVINO names", tried);
    }

    private static SymbolLookup loadBundled() {
        var tried = new ArrayList<String>();
        var bundle = Bundle.forThisMachine();
        // The second round writes every file anew, for damage that sizes and times do not show.
        for (boolean anew : new boolean[] {false, true}) {
            try {
                return openIn(bundle.unpack(cacheFolder(), anew));
            } catch (IOException | IllegalArgumentException e) {
                tried.add((anew ? "the cache, unpacked anew: " : "the cache: ") + e);
            }
        }
        try {
            return openIn(bundle.unpackUntilExit());
        } catch (IOException | IllegalArgumentException e) {
            tried.add("a temporary folder: " + e);
        }
        throw failure("the natives jar (OVDSL_CACHE names another cache, OVDSL_OPENVINO a system install)", tried);
    }

    private static Path cacheFolder() {
        String chosen = setting("ovdsl.cache", "OVDSL_CACHE");
        if (chosen != null) {
            return Path.of(chosen);
        }
        for (String variable : List.of("XDG_CACHE_HOME", "LOCALAPPDATA")) {
            String folder = System.getenv(variable);
            if (folder != null && Path.of(folder).isAbsolute()) {
                return Path.of(folder, "ovdsl");
            }
        }
        Path home = Path.of(System.getenv().getOrDefault("HOME", System.getProperty("user.home")));
        if (!home.isAbsolute()) {
            throw new IllegalArgumentException("this user has no home folder");
        }
        return home.resolve(".cache/ovdsl");
    }

    private static SymbolLookup openIn(Path folder) throws IOException {
        Path library = find(folder, C_LIBRARY);
        if (library == null) {
            throw new IOException(folder + " has no openvino_c library");
        }
        return open(library);
    }

    private static SymbolLookup open(Path library) {
        for (String windowsDependency : List.of("tbb12.dll", "openvino.dll")) {
            openIfPresent(library.resolveSibling(windowsDependency));
        }
        try {
            return link(library);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(whyNot(library), e);
        }
    }

    /// The linker's error has no cause, but `System.load` passes on the operating system's.
    @SuppressWarnings("restricted")
    private static String whyNot(Path library) {
        try {
            System.load(library.toAbsolutePath().toString());
            return "cannot open " + library;
        } catch (UnsatisfiedLinkError e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static void openIfPresent(@Nullable Path library) {
        if (library != null && Files.exists(library)) {
            link(library);
        }
    }

    @SuppressWarnings("restricted")
    private static SymbolLookup link(Path library) {
        return SymbolLookup.libraryLookup(library, Arena.global());
    }

    private static @Nullable Path find(Path folder, Pattern name) throws IOException {
        if (Files.isDirectory(folder)) {
            try (var files = Files.newDirectoryStream(folder)) {
                for (Path file : files) {
                    if (name.matcher(String.valueOf(file.getFileName())).matches()) {
                        return file;
                    }
                }
            }
        }
        return null;
    }

    private static @Nullable String setting(String property, String variable) {
        String value = System.getProperty(property, System.getenv(variable));
        return value == null || value.isBlank() ? null : value;
    }

    private static OvException failure(String source, List<String> tried) {
        return new OvException(
                "OpenVINO could not be loaded from " + source + ". Tried:\n  " + String.join("\n  ", tried));
    }
}
