package dev.ovdsl.dsl.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LimitsTest {
    @Test
    void inputPastALimitIsRefusedUnderASmallHeap(@TempDir Path dir) throws IOException, InterruptedException {
        Path log = dir.resolve("log");
        Process child = Programs.java("-Xmx256m", "-XX:TieredStopAtLevel=4", Excesses.class, dir)
                .redirectOutput(log.toFile())
                .start();
        try {
            // Only so that a hang ends the test.
            assertThat(child.waitFor(5, TimeUnit.MINUTES)).isTrue();
            assertThat(child.exitValue()).as(Files.readString(log)).isZero();
            System.out.print(Files.readString(log));
        } finally {
            child.destroyForcibly();
        }
    }
}
