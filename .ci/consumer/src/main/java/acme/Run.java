package acme;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.Core;
import java.nio.file.Path;
import java.util.Map;

/// Runs the model that [Export] wrote, and checks its result.
final class Run {
    private Run() {}

    static void main(String[] args) {
        try (var core = Core.create();
                var compiled = core.compile(Path.of(args[0]), "CPU")) {
            var result = compiled.run(Map.of("x", NdArray.of(new float[] {3, 4}, 1, 2)));
            if (!result.equals(Map.of("y", NdArray.of(new float[] {11.5f, 0}, 1, 2)))) {
                throw new AssertionError(result);
            }
        }
    }
}
