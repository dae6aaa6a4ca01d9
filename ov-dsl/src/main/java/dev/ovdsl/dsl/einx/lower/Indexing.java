package dev.ovdsl.dsl.einx.lower;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.OPERAND;
import static dev.ovdsl.ops.ElementType.I32;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.opset.indexing.IndexingOps;
import dev.ovdsl.ops.opset.indexing.ScatterElementsUpdate.Reduction;
import dev.ovdsl.ops.pass.SafePositions;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;

/// `get_at` as one Gather, and the updates as one ScatterElementsUpdate.
final class Indexing {
    private Indexing() {}

    static View get(SolvedCall call) {
        Layout source = call.input().layout();
        List<Axis> along = source.axes(Axis::bracketed);
        View index =
                Coordinates.flatIndex(call.inputs().subList(1, call.inputs().size()), along, call.output());
        // Gather wants the axes that both have in front. A batch that is known to be 1 kills the process on the CPU.
        Predicate<Axis> inBoth = axis -> !axis.isUnit() && index.layout().has(axis);
        Layout shared = source.separate(inBoth).keep(inBoth).squeezed();
        Layout rest = without(source, shared).collect(along);
        Layout picks = without(index.layout(), shared);
        int dim = rest.dimOf(along.getFirst());
        var gathered = IndexingOps.gather(
                call.input().to(shared.then(rest)).tensor(),
                index.to(shared.then(picks)).tensor(),
                shared.rank() + dim,
                options -> options.batchDims(shared.rank()));
        return new View(
                Tensor.of(gathered),
                shared.then(rest.slice(0, dim)).then(picks).then(rest.slice(dim + 1, rest.rank())));
    }

    private static Layout without(Layout layout, Layout taken) {
        return new Layout(layout.separate(taken::has).dims().stream()
                .filter(dim -> dim.stream().noneMatch(taken::has))
                .toList());
    }

    /// Every axis of the coordinates and the updates that the target lacks is looped over.
    static View update(SolvedCall call, Reduction reduction, UnaryOperator<Tensor> prepare) {
        List<View> inputs = call.inputs();
        View target = call.input();
        View updates = inputs.getLast();
        ElementType type = target.tensor().type();
        if (updates.tensor().type().isFloat() && !type.isFloat()) {
            throw OPERAND.of("%s updates do not fit a target of %s; cast one of them"
                    .formatted(updates.tensor().type(), type));
        }
        List<Axis> along = target.layout().axes(Axis::bracketed);
        View index = Coordinates.flatIndex(inputs.subList(1, inputs.size() - 1), along, updates.layout());
        Layout data = target.layout().collect(along);
        List<Axis> looped = index.layout().then(updates.layout()).axes(axis -> !data.has(axis)).stream()
                .distinct()
                .toList();
        if (Axis.product(looped).dim().is(0)) {
            return target;
        }
        int dim = data.dimOf(along.getFirst());
        Layout spread = data.with(dim, looped);
        // The CPU would saturate narrow integers.
        ElementType wide = type.isFloat() || type.bits() >= Integer.SIZE ? type : I32;
        var updated = IndexingOps.scatterElementsUpdate(
                target.to(data).tensor().cast(wide),
                index.to(spread).tensor(),
                updates.map(values -> prepare.apply(values.cast(wide)))
                        .to(spread)
                        .tensor(),
                dim,
                options -> options.reduction(reduction));
        return new View(Tensor.of(SafePositions.of(updated.node()).output()).cast(type), data);
    }
}
