package dev.ovdsl.ops.opset.shape;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.Objects;

/// Reverses the start of each sequence in a batch, and leaves the rest of it in place.
///
/// @param seqLengths for each sequence, how many elements to reverse
@Op(opset = 1)
public record ReverseSequence(
        Output data,
        @In(value = NUMERIC, rank = 1, variable = "") Output seqLengths,
        @Default("0") int batchAxis,
        @Default("1") int seqAxis)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape shape = data.shape();
        require(!shape.hasRank() || shape.rank() >= 2, "data must have a batch axis and a sequence axis");
        Dim longest = shape.dim(seqAxis);
        for (long length : Objects.requireNonNullElse(seqLengths.longs(), new long[0])) {
            require(
                    length >= 0 && length <= longest.max(),
                    "the length %d is out of range for the size %s",
                    length,
                    longest);
        }
        Dim batch = shape.dim(batchAxis).merge(seqLengths.shape().dim(0));
        return data.tensorType()
                .with(shape.with(
                        batchAxis,
                        orFail(batch, "seq_lengths must hold %s lengths, one a sequence", shape.dim(batchAxis))));
    }
}
