package dev.ovdsl.ops.opset.sequence;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.AxisSizes;
import dev.ovdsl.ops.opset.IndexChecks;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The shape rules of one kind of recurrent cell, alone or run over a sequence.
///
/// @param gates the blocks of `hidden_size` rows in `w` and `r`
/// @param biases the blocks in `b`
/// @param activationCount how many activations it applies
record Recurrence(int gates, int biases, int activationCount) {
    static final Recurrence RNN = new Recurrence(1, 1, 1);
    static final Recurrence LSTM = new Recurrence(4, 4, 3);

    private static final String HIDDEN = "hidden_size";
    private static final List<String> ACTIVATIONS = List.of("sigmoid", "tanh", "relu", "hardsigmoid");

    /// What every recurrent op has.
    interface Ports {
        Output x();

        Output initialHiddenState();

        default @Nullable Output initialCellState() {
            return null;
        }

        Output w();

        Output r();

        @Nullable
        Output b();

        CellSettings settings();

        List<String> activations();
    }

    static Recurrence gru(boolean linearBeforeReset) {
        return new Recurrence(3, linearBeforeReset ? 4 : 3, 2);
    }

    /// The type of a state after one step.
    TensorType step(Ports op) {
        AxisSizes sizes = start(op)
                .match("x", op.x(), "batch", "input size")
                .match("initial_hidden_state", op.initialHiddenState(), "batch", HIDDEN)
                .match("initial_cell_state", op.initialCellState(), "batch", HIDDEN)
                .match("w", op.w(), blocks(gates), "input size")
                .match("r", op.r(), blocks(gates), HIDDEN)
                .match("b", op.b(), blocks(biases));
        return op.x().tensorType().with(sizes.shape("batch", HIDDEN));
    }

    /// The types of all steps' hidden states, and of each last state.
    List<TensorType> sequence(Ports op, Output lengths, Direction direction) {
        AxisSizes sizes = start(op)
                .let("directions", direction == Direction.BIDIRECTIONAL ? 2 : 1)
                .match("x", op.x(), "batch", "steps", "input size")
                .match("initial_hidden_state", op.initialHiddenState(), "batch", "directions", HIDDEN)
                .match("initial_cell_state", op.initialCellState(), "batch", "directions", HIDDEN)
                .match("sequence_lengths", lengths, "batch")
                .match("w", op.w(), "directions", blocks(gates), "input size")
                .match("r", op.r(), "directions", blocks(gates), HIDDEN)
                .match("b", op.b(), "directions", blocks(biases));
        IndexChecks.requireBetween(
                "sequence_lengths", lengths, 0, sizes.get("steps").max());
        TensorType all = op.x().tensorType().with(sizes.shape("batch", "directions", "steps", HIDDEN));
        TensorType last = all.with(sizes.shape("batch", "directions", HIDDEN));
        return op.initialCellState() == null ? List.of(all, last) : List.of(all, last, last);
    }

    private AxisSizes start(Ports op) {
        long hidden = op.settings().hiddenSize();
        require(hidden > 0, "hidden_size must be positive, not %d", hidden);
        require(
                op.settings().clip() >= 0,
                "clip cannot be negative (%s)",
                op.settings().clip());
        List<String> names = op.activations();
        require(names.size() >= activationCount, "activations must have %d names, not %s", activationCount, names);
        for (String name : names) {
            boolean known = ACTIVATIONS.contains(name.toLowerCase(Locale.ROOT));
            require(known, "an activation must be one of %s, not \"%s\"", ACTIVATIONS, name);
        }
        return new AxisSizes()
                .let(HIDDEN, hidden)
                .let(blocks(gates), gates * hidden)
                .let(blocks(biases), biases * hidden);
    }

    private static String blocks(int count) {
        return count == 1 ? HIDDEN : count + " * " + HIDDEN;
    }
}
