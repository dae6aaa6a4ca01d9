package dev.ovdsl.dsl.einx;

import dev.ovdsl.ops.Shape;

/// An operand that is made once the pattern has given it a shape, so that a weight's shape need not be spelt out.
///
///     Einx.dot("b [i], o [i] -> b o", x, TensorFactory.of(shape -> weights.get("fc.weight", shape)), Map.of("o", 10));
@FunctionalInterface
public interface TensorFactory {
    /// A tensor or literal of that shape. It is called once for each use as an operand.
    Object create(Shape shape);

    /// Gives a lambda its type where a call takes any `Object`.
    static TensorFactory of(TensorFactory factory) {
        return factory;
    }
}
