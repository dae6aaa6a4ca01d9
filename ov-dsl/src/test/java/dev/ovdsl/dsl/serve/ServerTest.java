package dev.ovdsl.dsl.serve;

import static dev.ovdsl.dsl.serve.Served.*;
import static dev.ovdsl.ops.ElementType.*;
import static dev.ovdsl.ops.ElementType.BF16;
import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.U4;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.ops.pass.Passes;
import dev.ovdsl.testing.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class ServerTest {
    @TempDir
    Path dir;

    @ParameterizedTest
    @EnumSource
    void versionsCountUpAndLeftoversGo(Server server) throws IOException {
        Path repository = dir.resolve("мои модели");
        assertThat(server.publish(scale(2, 3), repository, "m")).isEqualTo(repository.resolve("m/1"));
        Files.createDirectories(repository.resolve("m/.ovdsl-staged/half"));
        Files.createDirectory(repository.resolve("m/9.old"));
        assertThat(server.publish(scale(3, 3), repository, "m")).isEqualTo(repository.resolve("m/10"));
        assertThat(names(repository.resolve("m"))).noneMatch(name -> name.startsWith("."));
        assertThat(names(repository.resolve("m/10"))).hasSize(2);
    }

    @ParameterizedTest
    @EnumSource
    void refusesByNameBeforeWritingAnything(Server server) {
        Path repository = dir.resolve("repository");
        for (var type : List.of(BF16, F64, U4)) {
            assertThatThrownBy(() -> server.publish(through(type, Shape.of(2)), repository, "m"))
                    .isInstanceOf(OvException.class)
                    .hasMessageContaining("input \"odd\": its type is " + type);
        }
        assertThatThrownBy(() -> server.publish(stateful("x"), repository, "m")).hasMessageContaining("\"total\"");
        for (String name : List.of("../m", "", ".m", "a/b")) {
            assertThatThrownBy(() -> server.publish(scale(2, 3), repository, name))
                    .hasMessageContaining("cannot name");
        }
        assertThat(repository).doesNotExist();
    }

    @ParameterizedTest
    @EnumSource
    void aFailedPublishChangesNothing(Server server) throws IOException {
        server.publish(scale(2, 3), dir, "m");
        Path config = dir.resolve(server == Server.OVMS ? "config.json" : "m/config.pbtxt");
        String before = Files.readString(config);
        assertThatThrownBy(() -> server.publish(scale(2, 4), dir, "m", o -> o.files(List.of(dir.resolve("absent")))))
                .isInstanceOf(OvException.class);
        assertThat(config).hasContent(before);
        assertThat(names(dir.resolve("m"))).isSubsetOf("1", "config.pbtxt");
    }

    @ParameterizedTest
    @EnumSource
    void theCpuIsServedTheFormsThatItGetsRight(Server server) {
        var g = new Graph("sums");
        Model model = g.output(
                        "y",
                        g.input("x", ElementType.F32, Shape.of(2, 2, 2)).sum(-1).mul(new float[] {1, 10}))
                .build();
        String file = server == Server.OVMS ? "openvino_model.xml" : "model.xml";
        Model forCpu = Ir.read(server.publish(model, dir, "m").resolve(file));
        assertThat(Passes.forCpu(forCpu)).isSameAs(forCpu);
        Model forGpu =
                Ir.read(server.publish(model, dir, "m", o -> o.device("GPU")).resolve(file));
        assertThat(forGpu.nodes()).hasSizeLessThan(forCpu.nodes().size());
    }

    @Test
    void threadsAndProcessesTakeTurns() throws Exception {
        Process other = publisher(6);
        other.inputReader().readLine();
        List<Callable<Path>> tasks = IntStream.range(0, 12)
                .<Callable<Path>>mapToObj(
                        i -> () -> Server.OVMS.publish(scale(i, 1), dir.resolve("OVMS"), i % 2 == 0 ? "m" : "m" + i))
                .toList();
        try (var threads = Executors.newFixedThreadPool(4)) {
            for (var result : threads.invokeAll(tasks)) {
                assertThat(result.get()).isDirectory();
            }
        }
        assertThat(other.waitFor()).isZero();
        assertThat(names(dir.resolve("OVMS/m"))).hasSize(12);
        assertThat(Json.read(dir.resolve("OVMS/config.json")).get("model_config_list"))
                .hasSize(7);
    }

    @Test
    void aKilledPublisherLeavesAVersionThatFitsItsConfig() throws Exception {
        for (int round = 0; round < 3; round++) {
            Process killed = publisher(10_000);
            killed.inputReader().readLine();
            Thread.sleep(7 + 13 * round);
            killed.destroyForcibly().waitFor();

            var plain = new Versions(dir.resolve("OVMS/m"));
            Ir.read(plain.of(plain.latest()).resolve("openvino_model.xml"));
            var versions = new Versions(dir.resolve("TRITON/m"));
            var config = TextProto.read(dir.resolve("TRITON/m/config.pbtxt")).root();
            long served = config.first("version_policy")
                    .flatMap(policy -> policy.first("specific").orElseThrow().text("versions"))
                    .map(Long::parseLong)
                    .orElse(versions.latest());
            Shape shape =
                    Ir.read(versions.of(served).resolve("model.xml")).input("x").shape();
            assertThat(config.all("input").getFirst().all("dims").getLast().text())
                    .isEqualTo(shape.dim(1).toString());
        }
        Served.main(new String[] {dir.toString(), "1"});
        assertThat(dir.resolve("TRITON/m/config.pbtxt")).content().doesNotContain("version_policy");
        try (var files = Files.walk(dir)) {
            assertThat(files).noneMatch(file -> file.getFileName().toString().startsWith(".ovdsl"));
        }
    }

    private Process publisher(int times) throws IOException {
        return Programs.java(Served.class, dir, times).start();
    }
}
