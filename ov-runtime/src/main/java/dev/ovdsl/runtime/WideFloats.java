package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F64;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.conversion.Convert;
import dev.ovdsl.ops.opset.shape.ShapeOf;
import org.jspecify.annotations.Nullable;

/// Finds f64 values that would lose digits, since the devices compute them as f32.
final class WideFloats implements CompileChecks.Check {
    static final String PROBLEM = "it has f64 values, which the device computes as f32. "
            + "Cast them to f32, or accept that by compiling with o -> o.f64AsF32()";

    /// Narrowing f64 to another float loses nothing that was not asked for; any other use does.
    @Override
    public @Nullable String problem(Node node) {
        for (Output input : node.inputs()) {
            if (input.type() == F64) {
                boolean narrows = node.op() instanceof Convert
                        && node.output().type().isFloat()
                        && node.output().type() != F64;
                return narrows || node.op() instanceof ShapeOf ? null : PROBLEM;
            }
        }
        return null;
    }

    @Override
    public @Nullable String problemAsOutput(Output value) {
        boolean widened =
                value.node().op() instanceof Convert cast && cast.data().type().isFloat();
        return value.type() == F64 && !widened ? PROBLEM : null;
    }
}
