package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.arithmetic.Multiply;
import dev.ovdsl.ops.opset.matrix.MatMul;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps OpenVINO from fusing arithmetic where the fused op would compute something else.
final class SafeFusions implements Rule {
    private final Origins origins = new Origins();
    private final FusedChains chains = new FusedChains(origins);

    @Override
    public @Nullable List<Output> apply(Node node) {
        if (!mayBeFused(node)) {
            return null;
        }
        try (var _ = Scope.open("cpu")) {
            Output safe = node.op() instanceof MatMul
                    ? SafeProducts.ofMatrices(node, origins)
                    : chains.follow(SafeActivations.of(node, origins)).output();
            return safe == node.output() ? null : List.of(safe);
        }
    }

    @Override
    public Rule forBody() {
        return new SafeFusions();
    }

    /// The same float value, through an op that is in no pattern. It reads its input twice, so it is not fused with the
    /// op
    /// before it, and it shares a kernel with the elementwise ops after it.
    static Output apart(Output value) {
        return maximum(value, value);
    }

    /// `node` with another value at one port.
    static Node with(Node node, int port, Output value) {
        var inputs = new ArrayList<>(node.inputs());
        return inputs.set(port, value) == value ? node : node.withInputs(inputs);
    }

    private static boolean mayBeFused(Node node) {
        return (node.op() instanceof BinaryOp || node.op() instanceof UnaryOp || node.op() instanceof MatMul)
                && node.output().shape().hasRank()
                && (node.output().type().isFloat() || negates(node));
    }

    /// The one fusion of integers: a sum with such a product becomes a difference.
    private static boolean negates(Node node) {
        return node.op() instanceof Multiply
                && node.inputs().stream().anyMatch(factor -> Arrays.equals(factor.longs(), new long[] {-1}));
    }
}
