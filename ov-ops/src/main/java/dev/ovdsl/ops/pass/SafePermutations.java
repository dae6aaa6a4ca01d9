package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.define.Sources.constant;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Split;
import java.util.Arrays;

/// OpenVINO carries a reordering of an axis forward, in the hope of folding it into a convolution's weights. Its record
/// of that doubles at each arithmetic op on the way, until memory runs out, and it passes through a Pad of that axis.
final class SafePermutations {
    /// The number of parts of a Split that the pass takes for colour channels.
    private static final int CHANNELS = 3;

    private SafePermutations() {}

    /// The pass leaves a negative axis alone.
    static Node gathered(Node node, Origins origins) {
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
    static Node joined(Node node) {
        var op = (Concat) node.op();
        Node source = op.inputs().getFirst().node();
        boolean reorders = op.inputs().size() == CHANNELS
                && source.op() instanceof Split
                && op.inputs().stream().allMatch(part -> part.node() == source);
        return reorders ? node.withInput(0, Opaque.copyOf(op.inputs().getFirst())) : node;
    }
}
