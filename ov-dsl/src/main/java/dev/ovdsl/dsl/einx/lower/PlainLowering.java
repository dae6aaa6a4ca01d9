package dev.ovdsl.dsl.einx.lower;

import static dev.ovdsl.dsl.einx.solve.Family.BINARY;
import static dev.ovdsl.dsl.einx.solve.Family.DOT;
import static dev.ovdsl.dsl.einx.solve.Family.ELEMENTWISE;
import static dev.ovdsl.dsl.einx.solve.Family.FIND;
import static dev.ovdsl.dsl.einx.solve.Family.GET_AT;
import static dev.ovdsl.dsl.einx.solve.Family.ID;
import static dev.ovdsl.dsl.einx.solve.Family.PRESERVE;
import static dev.ovdsl.dsl.einx.solve.Family.REDUCE;
import static dev.ovdsl.dsl.einx.solve.Family.SORT;
import static dev.ovdsl.dsl.einx.solve.Family.TERNARY;
import static dev.ovdsl.dsl.einx.solve.Family.UPDATE_AT;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static java.util.Map.entry;
import static java.util.function.UnaryOperator.identity;

import dev.ovdsl.dsl.Promotion;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.TensorReductions;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Family;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.opset.indexing.ScatterElementsUpdate.Reduction;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/// One of einx's operations, in plain ops.
///
/// @param meeting the type in which literals meet the tensors, given their common one
public record PlainLowering(
        Family family, UnaryOperator<ElementType> meeting, Function<SolvedCall, List<Tensor>> build) {
    /// Every operation, by its name in einx.
    public static final Map<String, PlainLowering> ALL = Map.ofEntries(
            entry("id", new PlainLowering(ID, identity(), call -> Blocks.rearrange(call, View::to))),
            entry("dot", single(DOT, call -> Contraction.dot(call.inputs(), call.output()))),
            entry("add", folding(ELEMENTWISE, Tensor::add)),
            entry("multiply", folding(ELEMENTWISE, Tensor::mul)),
            entry("maximum", folding(ELEMENTWISE, Tensor::maximum)),
            entry("minimum", folding(ELEMENTWISE, Tensor::minimum)),
            entry("logical_and", folding(ELEMENTWISE, Tensor::and).after(_ -> BOOLEAN)),
            entry("logical_or", folding(ELEMENTWISE, Tensor::or).after(_ -> BOOLEAN)),
            entry(
                    "logaddexp",
                    folding(ELEMENTWISE, Elementwise::logAddExp)
                            .after(Promotion::fractional)
                            .inFractions()),
            entry("subtract", folding(BINARY, Tensor::sub)),
            entry("divide", folding(BINARY, Tensor::div).inFractions()),
            entry("true_divide", folding(BINARY, Tensor::div).inFractions()),
            entry("floor_divide", folding(BINARY, Tensor::floorDiv)),
            entry("less", folding(BINARY, Tensor::less)),
            entry("less_equal", folding(BINARY, Tensor::lessEqual)),
            entry("greater", folding(BINARY, Tensor::greater)),
            entry("greater_equal", folding(BINARY, Tensor::greaterEqual)),
            entry("equal", folding(BINARY, Tensor::equal)),
            entry("not_equal", folding(BINARY, Tensor::notEqual)),
            entry("where", elementwise(TERNARY, all -> Tensor.where(all.get(0), all.get(1), all.get(2)))),
            entry("sum", reducing(TensorReductions::sum, true)),
            entry("prod", reducing(TensorReductions::prod, true)),
            entry("max", reducing(TensorReductions::max, true)),
            entry("min", reducing(TensorReductions::min, true)),
            entry("mean", reducing(TensorReductions::mean, true).after(Promotion::fractional)),
            entry("logsumexp", reducing(TensorReductions::logSumExp, true).after(Promotion::fractional)),
            entry("var", reducing(TensorReductions::variance, false)),
            entry("std", reducing(TensorReductions::std, false)),
            entry("any", reducing(TensorReductions::any, false)),
            entry("all", reducing(TensorReductions::all, false)),
            entry("count_nonzero", reducing(TensorReductions::sum, false).after(_ -> BOOLEAN)),
            entry("softmax", flattened(PRESERVE, Tensor::softmax)),
            entry("log_softmax", flattened(PRESERVE, Tensor::logSoftmax)),
            entry("sort", flattened(SORT, Tensor::sort)),
            entry("argsort", flattened(SORT, Tensor::argSort)),
            entry("flip", single(PRESERVE, call -> AlongBrackets.flip(call.input()))),
            entry("roll", single(PRESERVE, AlongBrackets::roll)),
            entry("argmax", single(FIND, call -> AlongBrackets.find(call, TensorReductions::argMax))),
            entry("argmin", single(FIND, call -> AlongBrackets.find(call, TensorReductions::argMin))),
            entry("get_at", single(GET_AT, Indexing::get)),
            entry("set_at", single(UPDATE_AT, call -> Indexing.update(call, Reduction.NONE, identity()))),
            entry("add_at", single(UPDATE_AT, call -> Indexing.update(call, Reduction.SUM, identity()))),
            entry("subtract_at", single(UPDATE_AT, call -> Indexing.update(call, Reduction.SUM, Tensor::neg))));

    /// An operation with one result, which is then moved into the output's layout.
    private static PlainLowering single(Family family, Function<SolvedCall, View> result) {
        return new PlainLowering(
                family,
                identity(),
                call -> List.of(result.apply(call).to(call.output()).tensor()));
    }

    private static PlainLowering elementwise(Family family, Function<List<Tensor>, Tensor> function) {
        return single(family, call -> Elementwise.apply(call.inputs(), call.output(), function));
    }

    private static PlainLowering folding(Family family, BinaryOperator<Tensor> function) {
        return elementwise(family, all -> all.stream().reduce(function).orElseThrow());
    }

    /// @param keepsOne whether one number reduces to itself, so that a reduction along no axis needs no node
    private static PlainLowering reducing(BiFunction<TensorReductions, int[], Tensor> reduction, boolean keepsOne) {
        return single(REDUCE, call -> {
            View input = call.input();
            boolean idle = keepsOne
                    && input.tensor().type().isNumeric()
                    && input.layout().axes(Axis::bracketed).isEmpty();
            return idle ? input : new Reduced(input, Axis::bracketed).by(reduction, call.output());
        });
    }

    private static PlainLowering flattened(Family family, BiFunction<Tensor, Integer, Tensor> function) {
        return single(family, call -> AlongBrackets.flattened(call.input(), function));
    }

    /// This, after a cast of each operand.
    private PlainLowering after(UnaryOperator<ElementType> type) {
        return new PlainLowering(family, meeting, call -> {
            List<View> inputs = call.inputs().stream()
                    .map(input -> input.map(tensor -> tensor.cast(type.apply(tensor.type()))))
                    .toList();
            return build.apply(new SolvedCall(call.operation(), inputs, call.outputs(), call.options()));
        });
    }

    private PlainLowering inFractions() {
        return new PlainLowering(family, Promotion::fractional, build);
    }
}
