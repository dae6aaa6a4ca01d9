package dev.ovdsl.dsl.einx.lower;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.AXIS_SIZE;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Size;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import java.util.IdentityHashMap;
import java.util.List;

/// Builds the nodes that compute sizes at run time, each of them once.
final class RunTimeSizes {
    private final IdentityHashMap<Size, Tensor> built = new IdentityHashMap<>();

    /// The size of `axes` flattened: a `Long` if it is static, else an i64 scalar.
    Object of(List<Axis> axes) {
        return of(Axis.product(axes));
    }

    /// A `Long` if `size` is static, else an i64 scalar.
    Object of(Size size) {
        return size.isStatic() ? Long.valueOf(size.dim().value()) : tensor(size);
    }

    Tensor tensor(Size size) {
        Tensor tensor = built.get(size);
        if (tensor == null) {
            tensor = size.isStatic() ? Tensor.constant(size.dim().value()) : build(size);
            built.put(size, tensor);
        }
        return tensor;
    }

    private Tensor build(Size size) {
        return switch (size.source()) {
            case Size.Measured(var holder, int axis) -> Tensor.of(holder).size(axis);
            case Size.Given(var scalar) -> Tensor.of(scalar).cast(I64).squeeze();
            case Size.Computed(var operator, Size left, Size right) ->
                switch (operator) {
                    case PLUS -> tensor(left).add(tensor(right));
                    case MINUS -> tensor(left).sub(tensor(right));
                    case TIMES -> tensor(left).mul(tensor(right));
                    case OVER -> quotient(left, right);
                    case ROOT ->
                        tensor(left).pow(1.0 / right.dim().value()).round().cast(I64);
                };
            case null ->
                throw AXIS_SIZE.of("the size " + size.dim() + " is needed at run time; give it as x.size(axis)");
        };
    }

    /// The CPU divides as f32. A quotient that is known to be whole needs only one correction, far fewer nodes than
    /// [Tensor#floorDiv].
    private Tensor quotient(Size dividend, Size divisor) {
        Tensor above = tensor(dividend);
        Tensor below = divisor.dim().canBe(0) ? tensor(divisor).maximum(1) : tensor(divisor);
        Tensor estimate = Tensor.of(ArithmeticOps.divide(above, below));
        return estimate.add(ArithmeticOps.divide(above.sub(estimate.mul(below)), below));
    }
}
