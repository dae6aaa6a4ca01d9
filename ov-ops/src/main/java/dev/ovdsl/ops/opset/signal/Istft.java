package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.Accepts.FLOAT;
import static dev.ovdsl.ops.Accepts.I32_OR_I64;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import org.jspecify.annotations.Nullable;

/// The inverse short-time Fourier transform: turns each spectrum back into a frame and adds the frames where they
/// overlap, undoing the window.
///
/// @param data `[batch, frameSize / 2 + 1, frames, 2]`; the batch may be left out
/// @param window the factors for a frame; a shorter window is centred between zeros
/// @param frameSize the samples in a frame
/// @param frameStep the samples from one frame to the next
/// @param signalLength the length that the result is cut or padded to
/// @param center whether the signal was padded by half a frame at each end, which is then cut off
/// @param normalized whether the spectra were divided by the square root of `frameSize`
@Op(name = "ISTFT", opset = 16)
public record Istft(
        @In(value = FLOAT, rank = 3, maxRank = 4) Output data,
        @In(value = FLOAT, rank = 1) Output window,
        @In(value = I32_OR_I64, rank = 0, variable = "") Output frameSize,
        @In(value = I32_OR_I64, rank = 0, variable = "") Output frameStep,

        @In(value = I32_OR_I64, maxRank = 1, variable = "") @Nullable
        Output signalLength,

        @Default("false") boolean center,
        @Default("false") boolean normalized)
        implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Shape spectra = Complex.numbers(data.shape());
        Frames frames = Frames.of(window, frameSize, frameStep);
        Dim bins = Complex.bins(frames.size());
        if (!spectra.dim(-2).canBe(bins)) {
            Problem problem =
                    Problem.of("frame_size %s needs %s frequencies, not %s", frames.size(), bins, spectra.dim(-2));
            throw spectra.dim(-1).canBe(bins)
                    ? problem.hint("Do the frames come first? Pass transposeFrames = true to stft.")
                    : problem;
        }
        Dim length = signalLength == null
                ? frames.cover(spectra.dim(-1), center)
                : Frames.count(signalLength, "signal_length");
        Shape batch = spectra.hasRank() ? spectra.slice(0, spectra.rank() - 2) : spectra;
        return data.tensorType().with(batch.concat(Shape.of(length)));
    }
}
