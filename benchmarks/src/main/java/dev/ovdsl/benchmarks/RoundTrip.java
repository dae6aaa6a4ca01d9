package dev.ovdsl.benchmarks;

import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;

/// Reads the IR named first, and writes it under the second name.
final class RoundTrip {
    private RoundTrip() {}

    static void main(String[] args) {
        Ir.write(Ir.read(Path.of(args[0])), Path.of(args[1]));
    }
}
