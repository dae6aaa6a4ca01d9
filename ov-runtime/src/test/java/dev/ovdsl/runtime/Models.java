package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.Variables;
import java.util.List;
import java.util.Map;
import java.util.Random;

/// Small models for the tests.
final class Models {
    private Models() {}

    static Output op(String name, Object... operands) {
        return Opset.call(name, List.of(operands), Map.of()).getFirst();
    }

    static Output convert(Output value, String type) {
        return Opset.call("Convert", List.of(value), Map.of("destination_type", type))
                .getFirst();
    }

    /// y = x + 1
    static Model increment(ElementType type, Object... shape) {
        var g = new ModelBuilder("increment");
        return g.output("y", op("Add", g.input("x", type, Shape.of(shape)), 1)).build();
    }

    /// y = x
    static Model identity(ElementType type, Object... shape) {
        var g = new ModelBuilder("identity");
        return g.output("y", g.input("x", type, Shape.of(shape))).build();
    }

    /// sum = a + b, which fails at run time if the sizes do not broadcast.
    static Model sum(Shape a, Shape b) {
        var g = new ModelBuilder("sum");
        return g.output("sum", op("Add", g.input("a", F32, a), g.input("b", F32, b)))
                .build();
    }

    /// y = x times `weights`, in a node called "dense".
    static Model dense(NdArray weights) {
        var g = new ModelBuilder("dense");
        Output x = g.input("x", F32, Shape.of("batch", weights.dims()[0]));
        return g.output(
                        "y",
                        Opset.call("MatMul", List.of(x, weights), Map.of("name", "dense"))
                                .getFirst())
                .build();
    }

    static Model runningTotal() {
        var g = new ModelBuilder("total");
        Output total = op("Add", Variables.readValue(vector(0, 0), "total"), g.input("x", F32, Shape.of("n")));
        g.sink(Opset.call("Assign", List.of(total), Map.of("variable_id", "total"))
                .getFirst()
                .node());
        return g.output("total", total).build();
    }

    static NdArray random(long seed, int rows, int columns) {
        var random = new Random(seed);
        var values = new float[rows * columns];
        for (int i = 0; i < values.length; i++) {
            values[i] = (float) random.nextGaussian();
        }
        return NdArray.wrap(values, rows, columns);
    }

    static NdArray vector(float... values) {
        return NdArray.of(values, values.length);
    }

    static Map<String, NdArray> x(float... values) {
        return Map.of("x", vector(values));
    }
}
