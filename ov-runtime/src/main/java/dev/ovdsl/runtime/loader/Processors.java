package dev.ovdsl.runtime.loader;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/// What Linux says of an x86 machine's processors.
final class Processors {
    private Processors() {}

    /// Whether it cannot matter where a thread runs: there is one memory node, one kind of core and one thread a core.
    /// `devices` is `/sys/devices`.
    static boolean areAlike(Path devices) {
        try {
            return Files.readString(devices.resolve("system/node/online"))
                            .strip()
                            .equals("0")
                    && Files.readString(devices.resolve("system/cpu/smt/active"))
                            .strip()
                            .equals("0")
                    && !Files.exists(devices.resolve("cpu_atom"));
        } catch (IOException _) {
            return false;
        }
    }
}
