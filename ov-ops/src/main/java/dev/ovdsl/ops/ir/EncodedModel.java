package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Problem;
import java.lang.foreign.MemorySegment;

/// A model as IR in memory, for handing to a runtime.
public final class EncodedModel {
    private final byte[] xml;
    private final WeightLayout weights;

    EncodedModel(byte[] xml, WeightLayout weights) {
        this.xml = xml;
        this.weights = weights;
    }

    /// The graph, in UTF-8. This is the array itself, not a copy.
    public byte[] xml() {
        return xml;
    }

    /// The length of the weights; 0 if the model has no constant.
    public long weightBytes() {
        return weights.size();
    }

    /// Fills the first [#weightBytes] of `target` with the weights.
    public void copyWeightsTo(MemorySegment target) {
        Problem.require(
                target.byteSize() >= weights.size(),
                "The weights need %d bytes, but there is room for %d",
                weights.size(),
                target.byteSize());
        weights.copyTo(target);
    }
}
