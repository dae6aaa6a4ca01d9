package dev.ovdsl.dsl;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.Core;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Runs a small tensor program on the CPU, with its operands as inputs or as constants. */
public final class Cpu {
    public static final Core CORE = Core.create();

    /** The plugin has other code for each of these. */
    public enum Form {
        STATIC_INPUTS,
        DYNAMIC_INPUTS,
        CONSTANTS
    }

    private Cpu() {}

    public static NdArray runAll(Form as, Function<List<Tensor>, Tensor> program, NdArray... arrays) {
        var g = new Graph("test");
        var tensors = new ArrayList<Tensor>();
        var inputs = new HashMap<String, NdArray>();
        for (NdArray array : arrays) {
            if (as == Form.CONSTANTS) {
                tensors.add(g.constant(array));
            } else {
                String name = "x" + tensors.size();
                Shape shape = as == Form.STATIC_INPUTS ? array.shape() : Shape.ofRank(array.rank());
                tensors.add(g.input(name, array.type(), shape));
                inputs.put(name, array);
            }
        }
        Tensor result = program.apply(tensors);
        try (var compiled = CORE.compile(g.output("y", result).build(), "CPU")) {
            NdArray value = compiled.run(inputs).get("y");
            assertThat(compiled.run(inputs).get("y")).as("a second call").isEqualTo(value);
            assertThat(value.type()).isEqualTo(result.type());
            assertThat(result.shape().merge(value.shape()))
                    .as("%s against %s", result, value.shape())
                    .isNotNull();
            return value;
        }
    }

    public static NdArray run(Form as, UnaryOperator<Tensor> program, NdArray x) {
        return runAll(as, in -> program.apply(in.getFirst()), x);
    }

    public static NdArray run(Form as, BinaryOperator<Tensor> program, NdArray a, NdArray b) {
        return runAll(as, in -> program.apply(in.get(0), in.get(1)), a, b);
    }
}
