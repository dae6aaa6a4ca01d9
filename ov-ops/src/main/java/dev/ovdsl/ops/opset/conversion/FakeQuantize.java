package dev.ovdsl.ops.opset.conversion;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.Broadcasting;
import dev.ovdsl.ops.opset.UnaryOp;
import java.util.List;
import java.util.Map;

/// Clamps `data` to the input range, rounds it to one of `levels` evenly spaced values and maps those onto the output
/// range. The four limits broadcast to `data`.
///
/// @param levels how many values there are: 256 for 8 bits
@Op(opset = 1)
public record FakeQuantize(
        @In(NUMERIC) Output data,
        @In(NUMERIC) Output inputLow,
        @In(NUMERIC) Output inputHigh,
        @In(NUMERIC) Output outputLow,
        @In(NUMERIC) Output outputHigh,
        long levels,
        Broadcasting broadcasting)
        implements UnaryOp {
    @Override
    public void validate() {
        require(levels > 1, "levels must be at least 2, not %d", levels);
        for (Output limit : List.of(inputLow, inputHigh, outputLow, outputHigh)) {
            broadcasting.apply(data.shape(), limit.shape());
        }
    }

    @Override
    public void adjustIr(Map<String, String> attributes) {
        broadcasting.adjustIr(attributes);
    }
}
