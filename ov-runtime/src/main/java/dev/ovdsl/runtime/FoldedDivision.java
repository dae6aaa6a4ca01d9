package dev.ovdsl.runtime;

import com.google.common.primitives.Longs;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.opset.arithmetic.Divide;
import dev.ovdsl.ops.opset.arithmetic.FloorMod;
import dev.ovdsl.ops.opset.arithmetic.Mod;
import org.jspecify.annotations.Nullable;

/// Finds integer divisions that the runtime would carry out while compiling, and on which the processor traps.
record FoldedDivision(Folding folding) implements CompileChecks.Check {
    @Override
    public @Nullable String problem(Node node) {
        boolean divides = node.op() instanceof Divide || node.op() instanceof Mod || node.op() instanceof FloorMod;
        if (!divides || !node.output().type().isInteger() || !folding.folds(node.output())) {
            return null;
        }
        long[] divisors = folding.valuesOf(node.inputs().getLast());
        if (Longs.contains(divisors, 0)) {
            return "its divisor works out to a constant zero";
        }
        int bits = node.output().type().bits();
        boolean overflows = bits >= Integer.SIZE
                && !(node.op() instanceof FloorMod)
                && Longs.contains(divisors, -1)
                && Longs.contains(folding.valuesOf(node.inputs().getFirst()), -1L << (bits - 1));
        return overflows ? "dividing the lowest integer by -1 kills the process. Use Tensor's floorDiv or mod" : null;
    }
}
