package dev.ovdsl.dsl.fuzz;

import static dev.ovdsl.ops.ElementType.F32;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Shape;
import java.nio.file.Path;
import java.util.List;

/// `Shape.parse`, and NumPy's indices in `Tensor.get` and `set`. An input is `shape;index`.
final class IndexTarget implements Target {
    @Override
    public boolean accepts(byte[] input, Path dir) {
        String[] parts = new String(input, UTF_8).split(";", 2);
        if (!Target.succeeds("", () -> Shape.parse(parts[0]).toIr()) || parts.length < 2) {
            return false;
        }
        Tensor x = new Graph("fuzz").input("x", F32, Shape.parse(parts[0]));
        boolean read = Target.succeeds("", () -> x.get(parts[1]));
        boolean filled = Target.succeeds("", () -> x.set(parts[1], 1));
        return Target.succeeds("", () -> x.set(parts[1], x.get(parts[1]))) && read && filled;
    }

    @Override
    public List<byte[]> seeds(Path dir) {
        return Target.texts(
                "2,3,4;1:-1, ::2, None, ...", "batch,?,1..8;-1, 5:1:-2", "[tokens=1..512, 0];[3:, :]", ";()", "7;3");
    }

    @Override
    public List<String> words() {
        return List.of("None", "...", "Ellipsis", "np.newaxis", "::-1", ", ", "..", "?", "n=");
    }
}
