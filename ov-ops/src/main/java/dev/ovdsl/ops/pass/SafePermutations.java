package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.define.Sources.constant;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Split;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// OpenVINO carries a reordering of an axis forward, in the hope of folding it into a convolution's weights. Its record
/// of that doubles at each arithmetic op on the way, until memory runs out, and it passes through a Pad of that axis.
final class SafePermutations implements Rule {
    /// The number of parts of a Split that the pass takes for colour channels.
    private static final int CHANNELS = 3;

    private final Origins origins;

    SafePermutations(Origins origins) {
        this.origins = origins;
    }

    @Override
    public @Nullable List<Output> apply(Node node) {
        Node safe = node.op() instanceof Gather ? gathered(node) : node.op() instanceof Concat ? joined(node) : node;
        return safe == node ? null : safe.outputs();
    }

    /// The pass leaves a negative axis alone.
    private Node gathered(Node node) {
        var op = (Gather) node.op();
        long[] axis = op.axis().longs();
        Dim count = op.indices().shape().elements();
        if (axis == null || axis[0] < 0 || !op.data().shape().hasRank() || !count.isStatic() || count.value() < 2) {
            return node;
        }
        long[] known = op.indices().longs();
        boolean reorders = op.data().shape().dim(axis[0]).canBe(count.value())
                && (known == null
                        ? origins.of(op.indices()) == Origins.Origin.CONSTANTS
                        : Arrays.stream(known).distinct().count() == known.length);
        return reorders ? node.withInput(2, constant(axis[0] - op.data().shape().rank())) : node;
    }

    /// The pass looks for all three parts in one Concat.
    private static Node joined(Node node) {
        var op = (Concat) node.op();
        Node source = op.inputs().getFirst().node();
        boolean reorders = op.inputs().size() == CHANNELS
                && source.op() instanceof Split
                && op.inputs().stream().allMatch(part -> part.node() == source);
        return reorders ? node.withInput(0, Barriers.copied(op.inputs().getFirst())) : node;
    }
}
