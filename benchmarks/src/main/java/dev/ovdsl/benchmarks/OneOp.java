package dev.ovdsl.benchmarks;

import static dev.ovdsl.ops.ElementType.F32;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.lang.foreign.Arena;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;

/// Calls a ReLU, array in and array out. Arguments: a file with `x`, the XML to write, and `run`, `place` or `bare`.
final class OneOp {
    private OneOp() {}

    static void main(String[] args) throws Exception {
        float[] x = Weights.open(Path.of(args[0])).array("x").toFloatArray();
        var g = new Graph("relu");
        Model model =
                g.output("y", g.input("x", F32, Shape.of(1, x.length)).relu()).build();
        Path xml = Path.of(args[1]);
        Ir.write(model, xml);
        Callable<?> call = switch (args[2]) {
            case "bare" -> BareCall.of(xml, x);
            case "place" -> inPlace(model, x);
            default -> throughRun(model, x);
        };
        Contender.serve(Map.of("run", call), () -> Map.of("y", array(call.call())));
    }

    private static NdArray array(Object result) {
        return result instanceof float[] values ? NdArray.of(values, 1, values.length) : (NdArray) result;
    }

    private static Callable<NdArray> inPlace(Model model, float[] x) {
        var request = Core.create().compile(model, "CPU").newRequest();
        var in = NdArray.wrap(F32, Arena.global().allocateFrom(JAVA_FLOAT, x), 1, x.length);
        var out = NdArray.wrap(F32, Arena.global().allocate(JAVA_FLOAT, x.length), 1, x.length);
        return () -> Objects.requireNonNull(
                request.runInPlace(Map.of("x", in), Map.of("y", out)).get("y"));
    }

    private static Callable<float[]> throughRun(Model model, float[] x) {
        var compiled = Core.create().compile(model, "CPU");
        return () -> Objects.requireNonNull(
                        compiled.run(Map.of("x", NdArray.wrap(x, 1, x.length))).get("y"))
                .toFloatArray();
    }
}
