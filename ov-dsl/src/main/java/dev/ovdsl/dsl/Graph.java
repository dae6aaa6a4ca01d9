package dev.ovdsl.dsl;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;

/// A model under construction.
///
///     var g = new Graph("classifier");
///     Tensor x = g.input("x", F32, Shape.of("batch", 784));
///     Model model = g.output("scores", x.matmul(w).softmax(-1)).build();
public final class Graph {
    private final ModelBuilder builder;

    /// An empty graph for a model called `name`.
    public Graph(String name) {
        this.builder = new ModelBuilder(name);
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

    /// Declares the next output.
    public Graph output(String name, Operand value) {
        builder.output(name, value);
        return this;
    }

    /// The finished model, simplified. The graph can be extended and built again.
    public Model build() {
        return Passes.simplify(builder.build());
    }
}
