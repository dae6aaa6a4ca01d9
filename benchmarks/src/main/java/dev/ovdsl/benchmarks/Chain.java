package dev.ovdsl.benchmarks;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.opset.activation.ActivationOps.relu;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.add;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.multiply;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.matMul;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.List;
import java.util.Map;

/// A chain of residual blocks from `x` to `y`, built in each of the three ways.
record Chain(NdArray weight, NdArray bias) {
    Model tensors(int blocks) {
        var g = new Graph("chain");
        Tensor w = g.constant(weight);
        Tensor c = g.constant(bias);
        Tensor h = g.input("x", F32, shape());
        for (int block = 0; block < blocks; block++) {
            h = h.matmul(w).add(c).relu().mul(0.25).add(h);
        }
        return g.output("y", h).build();
    }

    Model typed(int blocks) {
        var g = new Graph("chain");
        Output w = Constant.of(weight);
        Output c = Constant.of(bias);
        Output h = g.input("x", F32, shape()).output();
        for (int block = 0; block < blocks; block++) {
            h = add(multiply(relu(add(matMul(h, w), c)), 0.25), h);
        }
        return g.output("y", h).build();
    }

    Model byName(int blocks) {
        var g = new Graph("chain");
        Output w = call("Constant", weight);
        Output c = call("Constant", bias);
        Output h = g.input("x", F32, shape()).output();
        for (int block = 0; block < blocks; block++) {
            h = call("Add", call("Multiply", call("Relu", call("Add", call("MatMul", h, w), c)), 0.25), h);
        }
        return g.output("y", h).build();
    }

    private Shape shape() {
        return Shape.of(1, bias.size());
    }

    private static Output call(String op, Object... args) {
        return Opset.call(op, List.of(args), Map.of()).getFirst();
    }
}
