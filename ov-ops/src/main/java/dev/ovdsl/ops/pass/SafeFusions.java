package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.matrix.MatMul;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Keeps OpenVINO from fusing arithmetic where the fused op would compute something else.
final class SafeFusions implements Rule {
    private final Origins origins;
    private final FusedChains chains;

    SafeFusions(Origins origins) {
        this.origins = origins;
        chains = new FusedChains(origins);
    }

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

    private static boolean mayBeFused(Node node) {
        return (node.op() instanceof BinaryOp || node.op() instanceof UnaryOp || node.op() instanceof MatMul)
                && node.output().shape().hasRank()
                && node.output().type().isFloat();
    }
}
