package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.I32_OR_I64;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;

/// The short-time Fourier transform: cuts a real signal into frames, multiplies each by a window and transforms it.
/// The signal is not padded. The result is `[batch, frames, frameSize / 2 + 1, 2]`.
///
/// @param signal `[batch, samples]`; the batch may be left out
/// @param window the factors for a frame; a shorter window is centred between zeros
/// @param frameSize the samples in a frame
/// @param frameStep the samples from one frame to the next
/// @param transposeFrames whether the frequencies come before the frames, as in PyTorch and as ISTFT takes them
@Op(name = "STFT", opset = 15)
public record Stft(
        @In(value = FLOAT, rank = 1, maxRank = 2) Output signal,
        @In(value = FLOAT, rank = 1) Output window,
        @In(value = I32_OR_I64, rank = 0, variable = "") Output frameSize,
        @In(value = I32_OR_I64, rank = 0, variable = "") Output frameStep,
        @Default("false") boolean transposeFrames)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape shape = signal.shape();
        Frames frames = Frames.of(window, frameSize, frameStep);
        Dim count = frames.countIn(shape.dim(-1));
        Dim bins = Complex.bins(frames.size());
        Shape batch = shape.hasRank() ? shape.slice(0, shape.rank() - 1) : shape;
        Shape spectra = transposeFrames ? Shape.of(bins, count) : Shape.of(count, bins);
        return signal.tensorType().with(Complex.withParts(batch.concat(spectra)));
    }
}
