package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.opset.Operands.input;
import static dev.ovdsl.ops.opset.Operands.refused;
import static dev.ovdsl.ops.opset.signal.SignalOps.dft;
import static dev.ovdsl.ops.opset.signal.SignalOps.irdft;
import static dev.ovdsl.ops.opset.signal.SignalOps.istft;
import static dev.ovdsl.ops.opset.signal.SignalOps.rdft;
import static dev.ovdsl.ops.opset.signal.SignalOps.stft;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Output;
import org.junit.jupiter.api.Test;

class SignalOpsTest {

    private final Output audio = input(F32, "batch,1600");
    private final Output window = input(F32, "400");

    @Test
    void inversesGiveTheShapeBack() {
        Output spectrum = rdft(audio, new int[] {-1});
        assertThat(spectrum.shape()).hasToString("[batch, 801, 2]");
        assertThat(irdft(spectrum, new int[] {-1}).shape()).isEqualTo(audio.shape());

        Output spectra = stft(audio, window, 400, 200, o -> o.transposeFrames(true));
        assertThat(spectra.shape()).hasToString("[batch, 201, 7, 2]");
        assertThat(istft(spectra, window, 400, 200).shape()).isEqualTo(audio.shape());
    }

    @Test
    void aRunTimeSignalSizeFreesOnlyItsAxis() {
        assertThat(irdft(input(F32, "batch,5,2"), new int[] {1}, o -> o.signalSize(input(I64, "1")))
                        .shape())
                .hasToString("[batch, 1..]");
    }

    @Test
    void mistakesAreErrorsAtTheCall() {
        refused(() -> dft(audio, new int[] {0}), "use rdft for a real signal");
        refused(() -> rdft(audio, new int[] {1, -1}), "axis 1 is given twice");
        refused(() -> rdft(input(F64, "8"), new int[] {0}), "f32, f16 or bf16");
        refused(() -> stft(audio, window, 256, 128), "the window (400) is longer than frame_size (256)");
        refused(() -> stft(audio, window, 2048, 128), "longer than the signal");
        refused(() -> istft(stft(audio, window, 400, 200), window, 400, 200), "transposeFrames = true");
    }
}
