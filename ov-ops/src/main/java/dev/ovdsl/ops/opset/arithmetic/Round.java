package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Rounds each element to the nearest whole number.
///
/// @param mode where a value halfway between two goes
@Op(opset = 5)
public record Round(
        @In(NUMERIC) Output data, @Default("half_to_even") Mode mode) implements UnaryOp {
    /// How ties are broken.
    public enum Mode {
        HALF_TO_EVEN,
        HALF_AWAY_FROM_ZERO
    }
}
