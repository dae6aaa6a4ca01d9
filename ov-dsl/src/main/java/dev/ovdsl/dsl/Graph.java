package dev.ovdsl.dsl;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.pass.Passes;
import java.util.Map;

/// A model under construction.
///
///     var g = new Graph("classifier");
///     Tensor x = g.input("x", F32, Shape.of("batch", 784));
///     Model model = g.output("scores", x.matmul(w).softmax(-1)).build();
public final class Graph {
    private final ModelBuilder builder;
    private final GraphState state;

    /// An empty graph for a model called `name`.
    public Graph(String name) {
        this.builder = new ModelBuilder(name);
        this.state = new GraphState(builder);
    }

    /// Declares the next input.
    public Tensor input(String name, ElementType type, Shape shape) {
        return Tensor.of(builder.input(name, type, shape));
    }

    /// A constant from a number, a boolean, a string, an array of any rank, nested lists, a buffer or an `NdArray`.
    /// Whole numbers are i32 (i64 for `long`) and fractions f32. A constant fits any graph.
    public Tensor constant(Object value) {
        return Tensor.constant(value);
    }

    /// A constant of the given type, which the values must fit.
    public Tensor constant(Object value, ElementType type) {
        return Tensor.constant(value, type);
    }

    /// Opens a scope on this thread. Until it is closed, the names of this graph's new nodes start with its path.
    ///
    ///     try (var _ = g.scope("layer" + i)) {
    ///         x = block(x);
    ///     }
    public Scope.Cursor scope(String name) {
        return builder.scope(name);
    }

    /// Declares state that lasts from one call of a request to the next, with the type and shape of `initial`: a tensor
    /// or a literal, which is its value on the first call and after a reset. It is named within the current scope.
    public Variable variable(String name, Object initial) {
        Tensor first = Tensor.constant(initial);
        return state.declare(name, first, first.shape());
    }

    /// Declares state whose shape is wider than that of `initial`, such as a cache that starts empty and grows.
    public Variable variable(String name, Object initial, Shape shape) {
        return state.declare(name, Tensor.constant(initial), shape);
    }

    /// Copies `model` into this graph, with `inputs` (tensors or literals) bound by name, and gives its outputs by
    /// name, in order. Its nodes and variables are named under `prefix`, which each call needs its own of.
    public Map<String, Tensor> call(Model model, String prefix, Map<String, ?> inputs) {
        return state.call(model, prefix, inputs);
    }

    /// Declares the next output.
    public Graph output(String name, Operand value) {
        builder.output(name, value);
        return this;
    }

    /// The finished model, simplified. The graph can be extended and built again.
    public Model build() {
        state.checkAssigned();
        return Passes.simplify(builder.build());
    }
}
