package dev.ovdsl.models.calibrate;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.models.Models;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.text.Embedder;
import dev.ovdsl.ops.Model;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.Core;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("models")
class CalibratedMiniLmTest {
    private static final List<String> SAMPLES = List.of(
            "The ferry to the island leaves at 7:45, weather permitting.",
            "Whisk the eggs with sugar until pale, then fold in the flour and a pinch of salt.",
            "Why does my laptop lose its connection whenever it wakes from sleep?",
            "Quarterly revenue rose 12% to $4.1 billion, though margins narrowed as freight costs climbed.",
            "She had not spoken to her brother in nine years, and the letter on the table did nothing to explain why.",
            "Mitochondria turn nutrients into ATP through oxidative phosphorylation.",
            "cheap flights lisbon october",
            "The tenant shall give thirty days' written notice before leaving the premises.",
            "A late header from the substitute sent the visitors through to the semi-final.",
            "Honestly the worst hotel we've stayed in: noisy, damp, and nobody at the desk!",
            "A hash table stores each key in a bucket chosen by its hash, so that a look-up takes constant time on"
                    + " average. When the table grows too full, it is rebuilt with more buckets.",
            "The treaty of 1648 ended three decades of war and redrew the map of central Europe.",
            "Take one tablet twice a day with food. Do not drive if you feel dizzy.",
            "Glaciers carved these valleys, leaving steep walls and long, narrow lakes.",
            "Tighten the bolts in a cross pattern to 25 Nm, and check them again after 100 km.",
            "lol ok",
            "Dr. Okafor (b. 1971) directs the Institute for Coastal Research in Lagos; her work is on mangroves.",
            "Is it normal for a two-year-old to wake up every night?",
            "ERROR: connection refused on port 5432; retrying in 10s",
            "The painter's late canvases are almost empty: a band of ochre, a grey horizon, and little else.",
            "Rain will spread from the west overnight, with gales on exposed coasts and snow above 600 metres.",
            "We are hiring a part-time bookkeeper. Send your CV by 3 March.",
            "In the second act the king, now blind, is led across the heath by a son he does not recognise.",
            "Wolves hunt in packs, and their return changed where the elk dared to graze.",
            "Where is the nearest station?",
            "The court held that the search was unlawful, because the officers had neither a warrant nor consent.",
            "Soft cotton shirt, relaxed fit, machine washable. Sizes XS to XXL.",
            "Learning a language as an adult is slow, but ten minutes each day beats two hours on Sunday.",
            "Thanks, see you tomorrow.");
    private static final List<String> OTHERS = List.of(
            "How do I reset the password on my router?",
            "The violinist played the slow movement almost without vibrato.",
            "Prune roses in late winter, cutting just above an outward-facing bud.",
            "Inflation eased for a third month, and the central bank left its rate unchanged.",
            "dog ate chocolate what to do",
            "Astronomers have found water vapour in the atmosphere of a planet 120 light years away. The signal is"
                    + " faint, and a second telescope will try to confirm it next spring.",
            "Voters in the northern provinces go to the polls on Sunday.",
            "My order arrived with a cracked screen and I would like a refund.",
            "Every bounded sequence of real numbers has a convergent subsequence.",
            "No.");

    @Test
    void keepsItsVectorsOnOtherTextsAndRunsInIntegers() {
        var checkpoint = Checkpoint.open("sentence-transformers/all-MiniLM-L6-v2");
        Model model = Models.load(checkpoint);
        try (var core = Core.create()) {
            Calibration.Result result = Calibration.fromTexts(core, model, checkpoint, SAMPLES);
            Model calibrated = result.model();
            float[][] exact = embed(core, model, checkpoint);
            float[][] rounded = embed(core, calibrated, checkpoint);
            double cosines = 0;
            for (int text = 0; text < exact.length; text++) {
                cosines += dot(exact[text], rounded[text]);
            }
            assertThat(cosines / exact.length).isBetween(0.992, 0.99999);
            var input = TextSamples.encode(model, checkpoint, OTHERS).getFirst();
            assertThat(CalibrationTest.kernels(core, calibrated, input, "FullyConnected"))
                    .filteredOn(kernel -> kernel.matches(".*_[iuIU]8"))
                    .as("%s", result.report())
                    .hasSameSizeAs(result.report().quantized())
                    .hasSizeGreaterThanOrEqualTo(18);
        }
    }

    private static float[][] embed(Core core, Model model, Checkpoint checkpoint) {
        try (var embedder = Embedder.open(core, model, checkpoint, "CPU", CompileOptions.DEFAULT)) {
            return embedder.embed(OTHERS);
        }
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
