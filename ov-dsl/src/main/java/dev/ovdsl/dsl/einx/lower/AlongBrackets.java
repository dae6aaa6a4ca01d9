package dev.ovdsl.dsl.einx.lower;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.OPERAND;
import static dev.ovdsl.dsl.einx.parse.Fault.count;
import static dev.ovdsl.ops.ElementType.I64;
import static java.util.stream.Collectors.joining;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.TensorReductions;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// The operations on one operand that work along its bracketed axes, other than the reductions.
final class AlongBrackets {
    private AlongBrackets() {}

    /// Applies a function along one dimension that holds all the bracketed axes.
    static View flattened(View input, BiFunction<Tensor, Integer, Tensor> function) {
        List<Axis> along = input.layout().axes(Axis::bracketed);
        Layout layout = input.layout().collect(along);
        int dim = along.isEmpty() ? layout.rank() - 1 : layout.dimOf(along.getFirst());
        return input.to(layout).map(tensor -> function.apply(tensor, dim));
    }

    /// Reversing neighbouring axes together is reversing each of them.
    static View flip(View input) {
        if (input.layout().axes(Axis::bracketed).isEmpty()) {
            return input;
        }
        Layout layout = input.layout().separate(Axis::bracketed);
        String index = layout.dims().stream()
                .map(dim -> dim.stream().anyMatch(Axis::bracketed) ? "::-1" : ":")
                .collect(joining(","));
        return input.to(layout).map(tensor -> tensor.get(index));
    }

    static View roll(SolvedCall call) {
        View input = call.input();
        List<Axis> along = input.layout().axes(Axis::bracketed);
        Tensor shift = shift(call, along.size());
        if (along.isEmpty()) {
            return input;
        }
        Layout layout = input.layout().isolate(Axis::bracketed);
        List<Integer> dims = along.stream().map(layout::dimOf).toList();
        return input.to(layout).map(tensor -> Tensor.of(ShapeOps.roll(tensor, shift, dims)));
    }

    private static Tensor shift(SolvedCall call, int axes) {
        Object given = call.options().get("shift");
        if (given == null) {
            throw OPERAND.of("\"shift\" is missing; give it beside the sizes");
        }
        Tensor shift = Tensor.constant(given);
        boolean single = shift.shape().elements().is(1);
        if (!shift.type().isInteger()
                || shift.rank() > 1
                || !(single || shift.shape().elements().is(axes))) {
            throw OPERAND.of("\"shift\" is one whole number, or one for each of the %s in brackets, not %s"
                    .formatted(count(axes, "axis", "axes"), given));
        }
        // The CPU's Roll does not take one shift for several axes.
        return (single ? Tensor.stack(Collections.nCopies(Math.max(axes, 1), shift.squeeze()), 0) : shift).cast(I64);
    }

    /// The coordinates of the element that `search` finds as an index into the flattened axes.
    static View find(SolvedCall call, BiFunction<TensorReductions, int[], Tensor> search) {
        List<Axis> along = call.input().layout().axes(Axis::bracketed);
        View flat = new Reduced(call.input(), Axis::bracketed).by(search, call.output());
        if (along.size() == 1) {
            return flat;
        }
        var sizes = new RunTimeSizes();
        Tensor strides = Tensor.stack(
                IntStream.rangeClosed(1, along.size())
                        .mapToObj(next -> sizes.of(along.subList(next, along.size())))
                        .toList(),
                0);
        Tensor limits =
                Tensor.stack(along.stream().map(axis -> sizes.of(axis.size())).toList(), 0);
        return new View(
                flat.tensor().unsqueeze(-1).floorDiv(strides).mod(limits),
                flat.layout().then(call.output().axes(Axis::bracketed)));
    }
}
