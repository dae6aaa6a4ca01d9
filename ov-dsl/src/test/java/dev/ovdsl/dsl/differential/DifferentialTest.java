package dev.ovdsl.dsl.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.dsl.ChildJvm;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import java.io.IOException;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;

/**
 * Random programs give on the CPU what plain Java gives. {@code -Dovdsl.programs=20000} runs the long form, and
 * {@code -Dovdsl.seed} names the first program. A failure is cut down to the steps that cause it.
 */
class DifferentialTest {
    @Test
    void randomProgramsAgreeWithPlainJava() throws IOException {
        long first = Long.getLong("ovdsl.seed", 0);
        long end = first + Long.getLong("ovdsl.programs", 600);
        var failed = new ArrayList<Long>();
        try (var cpu = new ChildJvm(Trial.class)) {
            for (long seed = first; seed < end; seed++) {
                Trial whole = Trial.whole(seed);
                String failure = cpu.ask(whole.request());
                if (!failure.isEmpty()) {
                    failed.add(seed);
                    System.out.println(shrunk(whole, failure, cpu));
                }
            }
        }
        assertThat(failed).as("the seeds of the programs printed above").isEmpty();
    }

    @Test
    void oneWrongBitIsADifference() {
        Term exact = Term.leaf(0, new Value(ElementType.I32, new int[] {1}, new double[] {16777217}), null);
        assertThat(exact.difference(NdArray.of(new int[] {16777217}, 1))).isEmpty();
        assertThat(exact.difference(NdArray.of(new int[] {16777216}, 1))).isNotEmpty();
    }

    /** The shortest start of the chain that fails, and then the shortest end of that. */
    private static String shrunk(Trial whole, String failure, ChildJvm cpu) throws IOException {
        for (int last = 0; last < whole.last(); last++) {
            var start = new Trial(whole.seed(), 0, last);
            String found = cpu.ask(start.request());
            if (!found.isEmpty()) {
                return withoutStart(start, found, cpu);
            }
        }
        return withoutStart(whole, failure, cpu);
    }

    private static String withoutStart(Trial trial, String failure, ChildJvm cpu) throws IOException {
        for (int first = trial.last(); first > 0; first--) {
            var end = new Trial(trial.seed(), first, trial.last());
            String found = cpu.ask(end.request());
            if (!found.isEmpty()) {
                return report(end, found);
            }
        }
        return report(trial, failure);
    }

    private static String report(Trial trial, String failure) {
        return "Seed " + trial.seed() + ": " + failure + "\n" + trial.listing();
    }
}
