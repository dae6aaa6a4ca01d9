package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// Cuts an axis into `group` equal runs and interleaves them.
@Op(opset = 1)
public record ShuffleChannels(Output data, @Default("1") int axis, int group) implements UnaryOp {
    @Override
    public void validate() {
        require(group > 0, "group must be 1 or more, not %d", group);
        Dim size = data.shape().dim(axis);
        require(size.exactDiv(Dim.of(group)) != null, "the size %s does not divide into %d groups", size, group);
    }
}
