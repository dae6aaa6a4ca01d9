package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.compress.WeightUse.Role;
import dev.ovdsl.ops.opset.matrix.MatMul;
import dev.ovdsl.ops.opset.matrix.ScaledDotProductAttention;
import java.util.ArrayDeque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Which weights keep 8 bits in a 4-bit model. Measured on language models, each of these costs several times the
/// divergence for a byte saved that the others do.
final class Sensitivity {
    /// One in this many layers, at each end of the model.
    private static final int ENDS = 16;

    private Sensitivity() {}

    /// Tables, filters, the projections into attention and out of an MLP, and the first and the last layers.
    static Set<WeightMatrix> of(List<Node> nodes, List<WeightUse> uses) {
        Set<Node> projections = projectionsIntoAttention(nodes);
        var sensitive = new HashSet<WeightMatrix>();
        int ends = uses.size() / ENDS;
        for (int i = 0; i < uses.size(); i++) {
            WeightUse use = uses.get(i);
            boolean dense = use.role() == Role.DENSE || use.role() == Role.FACTOR;
            // In a transformer, the layer that narrows the MLP meets the largest activations.
            boolean narrows = !projections.isEmpty()
                    && use.matrix().columns() > use.matrix().rows();
            if (!dense || narrows || projections.contains(use.user()) || i < ends || i >= uses.size() - ends) {
                sensitive.add(use.matrix());
            }
        }
        return sensitive;
    }

    private static Set<Node> projectionsIntoAttention(List<Node> nodes) {
        var pending = new ArrayDeque<Node>();
        nodes.stream()
                .filter(node -> node.op() instanceof ScaledDotProductAttention)
                .forEach(pending::add);
        var reached = new HashSet<>(pending);
        while (!pending.isEmpty()) {
            for (var input : pending.remove().inputs()) {
                if (input.type().isFloat()
                        && reached.add(input.node())
                        && !(input.node().op() instanceof MatMul)) {
                    pending.add(input.node());
                }
            }
        }
        return reached;
    }
}
