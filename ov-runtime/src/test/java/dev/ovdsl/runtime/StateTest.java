package dev.ovdsl.runtime;

import static dev.ovdsl.runtime.Models.*;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateTest {
    @AutoClose
    static Core core = Core.create();

    @Test
    void eachRequestKeepsItsOwnStateUntilReset() {
        try (var compiled = core.compile(runningTotal(), "CPU");
                var first = compiled.newRequest();
                var second = compiled.newRequest()) {
            assertThat(first.run(x(1, 2)).get("total")).isEqualTo(vector(1, 2));
            assertThat(second.run(x(10, 10)).get("total")).isEqualTo(vector(10, 10));
            assertThat(first.run(x(1, 2)).get("total")).isEqualTo(vector(2, 4));
            first.reset();
            assertThat(first.run(x(1, 2)).get("total")).isEqualTo(vector(1, 2));
            assertThat(second.run(x(1)).get("total")).isEqualTo(vector(11, 11));
        }
    }

    @Test
    void plainCallsStartFresh(@TempDir Path dir) {
        Ir.write(runningTotal(), dir.resolve("total.xml"));
        try (var built = core.compile(runningTotal(), "CPU");
                var read = core.compile(dir.resolve("total.xml"), "CPU")) {
            for (CompiledModel compiled : List.of(built, read, built, read)) {
                assertThat(compiled.isStateful()).isTrue();
                assertThat(compiled.run(x(1, 2)).get("total")).isEqualTo(vector(1, 2));
                assertThat(compiled.runAsync(x(1, 2)).join().get("total")).isEqualTo(vector(1, 2));
            }
        }
    }

    @Test
    void refusedInputsKeepTheStateAndAFailedCallNeedsAReset() {
        try (var compiled = core.compile(runningTotal(), "CPU");
                var request = compiled.newRequest()) {
            request.run(x(1, 2));
            assertThatThrownBy(() -> request.run(Map.of())).isInstanceOf(InputException.class);
            assertThat(request.run(x(1, 2)).get("total")).isEqualTo(vector(2, 4));
            assertThatThrownBy(() -> request.run(x(1, 2, 3))).isInstanceOf(DeviceException.class);
            assertThatIllegalStateException()
                    .isThrownBy(() -> request.run(x(1, 2)))
                    .withMessageContaining("reset()");
            request.reset();
            assertThat(request.run(x(1, 2)).get("total")).isEqualTo(vector(1, 2));
        }
    }

    @Test
    void evaluatingSeesTheInitialState() {
        assertThat(core.evaluate(runningTotal().output("total"), x(3, 4))).isEqualTo(vector(3, 4));
    }
}
