package dev.ovdsl.dsl.flow;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;

/// Branches and loops that are decided while the model runs.
///
///     Tensor halved = Flow.whileLoop(x, v -> v.max().greater(1), v -> v.div(2));
///
/// Each lambda runs once, while building. It may use any tensor from outside, and what it makes can leave it only as
/// its result. A loop that makes no trip gives back its initial values.
public final class Flow {
    private Flow() {}

    /// The value that a scan hands on, and the one that it gives: for one row, or at the end for all rows, stacked.
    public record Step(Tensor carried, Tensor output) {}

    /// A [Step] with any number of each.
    public record Steps(List<Tensor> carried, List<Tensor> outputs) {}

    /// The value of one branch; the other is not computed. `condition` is one boolean.
    public static Tensor ifElse(
            Operand condition, Supplier<? extends Operand> then, Supplier<? extends Operand> otherwise) {
        return ifElseAll(condition, () -> one(then.get()), () -> one(otherwise.get()))
                .getFirst();
    }

    /// Like [#ifElse], for branches that give several values.
    public static List<Tensor> ifElseAll(
            Operand condition,
            Supplier<? extends List<? extends Operand>> then,
            Supplier<? extends List<? extends Operand>> otherwise) {
        return tensors(Branches.choose(
                Branches.condition(output("The condition", condition)),
                () -> notEmpty("A branch's results", then.get()),
                () -> notEmpty("A branch's results", otherwise.get())));
    }

    /// Applies `step` to a value for as long as `condition` holds of it.
    public static Tensor whileLoop(
            Operand initial, Function<Tensor, ? extends Operand> condition, Function<Tensor, ? extends Operand> step) {
        return whileLoop(one(initial), v -> condition.apply(v.getFirst()), v -> one(step.apply(v.getFirst())))
                .getFirst();
    }

    /// A while loop that carries several values.
    public static List<Tensor> whileLoop(
            List<? extends Operand> initial,
            Function<List<Tensor>, ? extends Operand> condition,
            Function<List<Tensor>, ? extends List<? extends Operand>> step) {
        notEmpty("The initial values", initial);
        return tensors(Loops.whileTrue(
                Carry.of(initial),
                values -> output("The condition", condition.apply(tensors(values))),
                values -> outputs("A loop's results", step.apply(tensors(values)))));
    }

    /// Applies `step` to a value `count` times: a number or an integer tensor, of which 0 or less means never. `step`
    /// takes the number of the trip, an i32 scalar from 0, and the value.
    public static Tensor repeat(Object count, Operand initial, BiFunction<Tensor, Tensor, ? extends Operand> step) {
        return repeat(count, one(initial), (trip, v) -> one(step.apply(trip, v.getFirst())))
                .getFirst();
    }

    /// A counted loop that carries several values.
    public static List<Tensor> repeat(
            Object count,
            List<? extends Operand> initial,
            BiFunction<Tensor, List<Tensor>, ? extends List<? extends Operand>> step) {
        notEmpty("The initial values", initial);
        return tensors(Loops.repeat(
                Tensor.constant(count).output(),
                Carry.of(initial),
                (trip, values) -> outputs("A loop's results", step.apply(Tensor.of(trip), tensors(values)))));
    }

    /// Walks along the first axis of `sequence`. `step` takes the carried value and one row. The result has the last
    /// carried value, and the outputs of all steps stacked along a new first axis.
    public static Step scan(Operand initial, Operand sequence, BiFunction<Tensor, Tensor, Step> step) {
        Steps all = scan(one(initial), one(sequence), (carried, rows) -> {
            Step next = Problem.orFail(step.apply(carried.getFirst(), rows.getFirst()), "A scan's body gave null");
            return new Steps(one(next.carried()), one(next.output()));
        });
        return new Step(all.carried().getFirst(), all.outputs().getFirst());
    }

    /// A scan with any number of carried values and outputs, over one or more sequences of the same length.
    public static Steps scan(
            List<? extends Operand> initial,
            List<? extends Operand> sequences,
            BiFunction<List<Tensor>, List<Tensor>, Steps> step) {
        return new Scans(Carry.of(initial), outputs("The sequences", sequences), step).build();
    }

    /// An initial value for a loop whose trips change its shape, within `widest`, such as `Shape.of("?", 4)`.
    public static Operand varying(Operand initial, Shape widest) {
        Output first = output("The initial value", initial);
        Problem.require(
                widest != null && Carry.holds(widest, first.shape()),
                "The shape %s does not cover the initial value's %s; write ? for a size that changes",
                widest,
                first.shape());
        return new Carry.Varying(first, widest);
    }

    static List<Tensor> tensors(List<Output> values) {
        return values.stream().map(Tensor::of).toList();
    }

    static List<Output> outputs(String what, List<? extends Operand> values) {
        Problem.require(values != null, "%s must be tensors, not null", what);
        return values.stream().map(value -> output(what, value)).toList();
    }

    private static List<Output> notEmpty(String what, List<? extends Operand> values) {
        List<Output> outputs = outputs(what, values);
        Problem.require(!outputs.isEmpty(), "%s must be at least one tensor", what);
        return outputs;
    }

    private static Output output(String what, Operand value) {
        return Problem.orFail(value, "%s cannot be null", what).output();
    }

    /// Lets null through, to be refused with a message.
    private static <T> List<T> one(T value) {
        return Collections.singletonList(value);
    }
}
