package dev.ovdsl.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Sources;
import dev.ovdsl.ops.pass.Passes;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A model of bare ops that no pass has seen, with the arrays for its inputs. */
final class BareGraph {
    private static final Core CORE = Core.create();

    private final ModelBuilder builder = new ModelBuilder("bare");
    private final Map<String, NdArray> inputs = new HashMap<>();

    /** The inputs are called x0, x1, ... Without {@code sizes} the shape is static. */
    Output input(Object value, Object... sizes) {
        NdArray array = array(value);
        String name = "x" + inputs.size();
        inputs.put(name, array);
        return builder.input(name, array.type(), sizes.length == 0 ? array.shape() : Shape.of(sizes));
    }

    Model model(List<Output> results) {
        List<Model.Port> outputs = IntStream.range(0, results.size())
                .mapToObj(i -> new Model.Port("y" + i, results.get(i)))
                .toList();
        return Model.of("bare", builder.inputs(), outputs, List.of(), List.of());
    }

    NdArray value(Output result) {
        return values(List.of(result), Map.of()).getFirst();
    }

    /** With {@code changed} inputs, the call follows one with the first inputs on the same request. */
    List<NdArray> values(List<Output> results, Map<String, ?> changed) {
        Model model = model(results);
        Model safe = Passes.forCpu(model);
        assertThat(Passes.forCpu(safe)).as("a model that is safe already").isSameAs(safe);
        try (var compiled = CORE.compile(model, "CPU");
                var request = compiled.newRequest()) {
            if (!changed.isEmpty()) {
                request.run(inputs);
            }
            var next = new HashMap<>(inputs);
            changed.forEach((name, value) -> next.put(name, array(value)));
            return List.copyOf(request.run(next).values());
        }
    }

    static NdArray array(Object value) {
        return value instanceof NdArray given ? given : Sources.constant(value).constant();
    }
}
