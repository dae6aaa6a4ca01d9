package dev.ovdsl.dsl.conformance;

import dev.ovdsl.dsl.ChildJvm;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Runs cases on the CPU in a process of its own, because on some machines a few of them kill the runtime. */
final class CaseRunner {
    private final ChildJvm worker = new ChildJvm(CaseRunner.class);

    /** What goes wrong when the file is compiled and run on the inputs in {@code expected}; empty if nothing does. */
    String failure(Path model, Path expected) throws IOException {
        return worker.ask(model + "\t" + expected);
    }

    void stop() {
        worker.close();
    }

    public static void main(String[] arguments) throws IOException {
        try (var core = Core.create()) {
            ChildJvm.serve(line -> {
                String[] request = line.split("\t", -1);
                return run(core, Path.of(request[0]), Path.of(request[1]));
            });
        }
    }

    private static String run(Core core, Path model, Path expected) {
        try (CompiledModel compiled = core.compile(model, "CPU", CompileOptions::f64AsF32)) {
            Map<String, NdArray> tensors = Safetensors.read(expected);
            Map<String, NdArray> outputs = compiled.run(under("input/", tensors));
            var failure = new StringBuilder();
            under("output/", tensors).forEach((name, want) -> failure.append(compare(name, outputs.get(name), want)));
            return failure.toString();
        } catch (RuntimeException e) {
            return e.toString();
        }
    }

    private static Map<String, NdArray> under(String prefix, Map<String, NdArray> tensors) {
        var found = new HashMap<String, NdArray>();
        tensors.forEach((name, array) -> {
            if (name.startsWith(prefix)) {
                found.put(name.substring(prefix.length()), array);
            }
        });
        return found;
    }

    private static String compare(String name, NdArray got, NdArray want) {
        if (got == null || got.type() != want.type() || !Arrays.equals(got.dims(), want.dims())) {
            return "%s is %s, not %s%s. "
                    .formatted(
                            name, got == null ? "missing" : got.type() + "" + got.shape(), want.type(), want.shape());
        }
        for (long i = 0; i < want.size(); i++) {
            if (!isClose(want.type(), got.getDouble(i), want.getDouble(i))) {
                return "%s[%d] is %s, not %s. ".formatted(name, i, got.getString(i), want.getString(i));
            }
        }
        return "";
    }

    private static boolean isClose(ElementType type, double got, double want) {
        boolean rounds = type.isFloat() && Double.isFinite(want);
        return rounds ? Math.abs(got - want) <= 1e-4 + 1e-3 * Math.abs(want) : Double.compare(got, want) == 0;
    }
}
