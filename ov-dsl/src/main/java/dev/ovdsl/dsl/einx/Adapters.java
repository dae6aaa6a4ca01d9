package dev.ovdsl.dsl.einx;

import static java.util.function.UnaryOperator.identity;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.lower.Elementwise;
import dev.ovdsl.dsl.einx.lower.Reduced;
import dev.ovdsl.dsl.einx.lower.SolvedCall;
import dev.ovdsl.dsl.einx.lower.View;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Family;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Problem;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;

/// Turns your own functions of tensors into einx operations. What a function returns is checked against the shape that
/// the pattern calls for.
///
///     var norm = Adapters.reducing("norm", (x, axes) -> x.square().sum(axes).sqrt());
///     Tensor lengths = norm.apply("b [c] h w", images);
public final class Adapters {
    private Adapters() {}

    /// A function that broadcasts its operands, which all have the same rank.
    @FunctionalInterface
    public interface ElementwiseFunction {
        /// The result, in the operands' broadcast shape. `options` has those that the call gave.
        Operand apply(List<Tensor> operands, Map<String, Object> options);
    }

    /// A function that reduces some axes of its operand.
    @FunctionalInterface
    public interface ReducingFunction {
        /// The result, without `axes`, of which there is at least one. `options` has those that the call gave.
        Operand apply(Tensor operand, int[] axes, Map<String, Object> options);
    }

    /// An operation like `subtract`, from a function of two tensors that broadcasts them.
    public static EinxOperation elementwise(String name, BiFunction<Tensor, Tensor, ? extends Operand> function) {
        requireAll(name, Set.of(), function);
        return adapt(
                name,
                Family.BINARY,
                Set.of(),
                call -> broadcast(call, (all, _) -> function.apply(all.get(0), all.get(1))));
    }

    /// An operation like `add`, on any number of tensors. The `options` are names that a call gives beside its sizes.
    public static EinxOperation elementwise(String name, Set<String> options, ElementwiseFunction function) {
        requireAll(name, options, function);
        return adapt(name, Family.ELEMENTWISE, options, call -> broadcast(call, function));
    }

    /// An operation like `sum`, from a function of a tensor and the axes to reduce.
    public static EinxOperation reducing(String name, BiFunction<Tensor, int[], ? extends Operand> function) {
        requireAll(name, Set.of(), function);
        return reducing(name, Set.of(), (operand, axes, _) -> function.apply(operand, axes));
    }

    /// An operation like `sum`. The `options` are names that a call gives beside its sizes.
    public static EinxOperation reducing(String name, Set<String> options, ReducingFunction function) {
        requireAll(name, options, function);
        return adapt(name, Family.REDUCE, options, call -> {
            var reduced = new Reduced(call.input(), Axis::bracketed);
            return checked(function.apply(reduced.tensor(), reduced.dims(), call.options()), reduced.dropped());
        });
    }

    private static View broadcast(SolvedCall call, ElementwiseFunction function) {
        Layout common = Elementwise.common(call.inputs(), call.output());
        List<Tensor> operands = call.inputs().stream()
                .map(input -> input.to(common.keep(input.layout()::has)).tensor())
                .toList();
        return checked(function.apply(operands, call.options()), common);
    }

    private static View checked(Operand returned, Layout layout) {
        return new View(Inputs.checked("the function", returned, layout.shape()), layout);
    }

    private static EinxOperation adapt(
            String name, Family family, Set<String> options, Function<SolvedCall, View> result) {
        return new EinxOperation(
                name,
                family,
                options,
                identity(),
                call -> List.of(result.apply(call).to(call.output()).tensor()));
    }

    private static void requireAll(String name, Set<String> options, Object function) {
        Problem.require(
                name != null && options != null && function != null,
                "An adapter's name, options and function cannot be null");
    }
}
