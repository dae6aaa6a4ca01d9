package dev.ovdsl.ops.opset.arithmetic;

import static dev.ovdsl.ops.Accepts.NUMERIC;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.IrName;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.Broadcasting;

/// Computes `a / b` for each element. Integers give integers.
///
/// @param pythonDivision whether an integer quotient is rounded down instead of toward zero. The CPU heeds this only
///     when both inputs are constant, so pass false where signs can differ
@Op(opset = 1)
public record Divide(
        @In(NUMERIC) Output a,
        @In(NUMERIC) Output b,
        Broadcasting broadcasting,
        @IrName("m_pythondiv") @Default("true") boolean pythonDivision)
        implements BinaryOp {
    @Override
    public void validate() {
        IntegerDivision.checkDivisor(b);
    }

    @Override
    public Dim apply(Dim left, Dim right) {
        return IntegerDivision.quotient(left, right, pythonDivision);
    }
}
