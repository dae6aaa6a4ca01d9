package dev.ovdsl.dsl.einx;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ovdsl.dsl.Cpu;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.io.Json;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Runs einx's recorded answers on the CPU: on each backend, with no, one and many dynamic sizes. */
class EinxConformanceTest {
    @TestFactory
    Stream<DynamicTest> everyCase() throws IOException {
        Path folder = Path.of(System.getProperty("ovdsl.shared", "absent"), "conformance/einx");
        assumeTrue(Files.isDirectory(folder), () -> "Skipped: the conformance cases are not at " + folder);
        var cases = new ArrayList<Case>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.sorted().toList()) {
                Files.readAllLines(file).forEach(line -> cases.add(new Case(Json.parse(line, file.toString()))));
            }
        }
        assertThat(cases).isNotEmpty();
        return cases.stream().map(one -> dynamicTest(one.toString(), () -> check(one)));
    }

    private static void check(Case test) {
        try {
            if (test.isRefused()) {
                checkRefusal(test);
            } else if (test.onlySolves()) {
                assertThat(solve(test)).isEqualTo(test.result());
            } else {
                new Run(test).check();
            }
        } catch (RuntimeException | AssertionError failure) {
            throw new AssertionError(test + ": " + failure, failure);
        }
    }

    private static void checkRefusal(Case test) {
        if (test.onlySolves()) {
            assertThatThrownBy(() -> solve(test)).isInstanceOf(test.error());
            return;
        }
        for (String backend : backends(test)) {
            assertThatThrownBy(() -> call(test, test.args(), backend)).isInstanceOf(test.error());
        }
    }

    private static Object solve(Case test) {
        var arguments = new ArrayList<>(test.args());
        arguments.add(test.sizes());
        return switch (test.op()) {
            case "solve_axes" -> Einx.solveAxes(test.pattern(), arguments.toArray());
            case "matches" -> Einx.matches(test.pattern(), arguments.toArray());
            default ->
                Einx.solveShapes(test.pattern(), arguments.toArray()).stream()
                        .map(shape -> Arrays.stream(shape.toLongArray()).boxed().toList())
                        .toList();
        };
    }

    private static List<String> backends(Case test) {
        return Backends.names().stream()
                .filter(name -> Backends.get(name).operations().contains(test.op()))
                .toList();
    }

    private static List<Tensor> call(Case test, List<Object> args, String backend) {
        var sizes = new HashMap<>(test.sizes());
        sizes.put("backend", backend);
        return Einx.call(test.op(), test.pattern(), args, sizes);
    }

    /** All the variants of one case, in one model. */
    private static final class Run {
        private final Case test;
        private final Graph graph = new Graph("case");
        private final Map<String, NdArray> inputs = new HashMap<>();
        private final Map<String, NdArray> expected = new LinkedHashMap<>();

        Run(Case test) {
            this.test = test;
        }

        void check() {
            add("static", (_, shape) -> shape);
            List<Object> args = test.args();
            var places = new ArrayList<int[]>();
            for (int arg = 0; arg < args.size(); arg++) {
                for (int axis = 0; args.get(arg) instanceof NdArray array && axis < array.rank(); axis++) {
                    places.add(new int[] {arg, axis});
                }
            }
            if (!places.isEmpty()) {
                int[] place = places.get(new Random(test.toString().hashCode()).nextInt(places.size()));
                add("one", (arg, shape) -> arg == place[0] ? shape.with(place[1], Dim.named("n")) : shape);
                add("ends", (arg, shape) -> arg == 0 || arg == args.size() - 1 ? Shape.ofRank(shape.rank()) : shape);
            }
            try (var compiled = Cpu.CORE.compile(graph.build(), "CPU")) {
                Map<String, NdArray> actual = compiled.run(inputs);
                expected.forEach((name, array) -> compare(name, actual.get(name), array));
            }
        }

        private void add(String variant, BiFunction<Integer, Shape, Shape> declared) {
            var args = new ArrayList<>(test.args());
            for (int i = 0; i < args.size(); i++) {
                if (args.get(i) instanceof NdArray array) {
                    inputs.put(variant + i, array);
                    args.set(i, graph.input(variant + i, array.type(), declared.apply(i, array.shape())));
                }
            }
            List<NdArray> outputs = test.outputs();
            for (String backend : backends(test)) {
                List<Tensor> results = call(test, args, backend);
                assertThat(results).hasSameSizeAs(outputs);
                for (int i = 0; i < results.size(); i++) {
                    String name = variant + "/" + backend + "/" + i;
                    Shape shape = results.get(i).shape();
                    assertThat(
                                    variant.equals("static")
                                            ? shape
                                            : shape.merge(outputs.get(i).shape()))
                            .as(name)
                            .isEqualTo(outputs.get(i).shape());
                    graph.output(name, results.get(i));
                    expected.put(name, outputs.get(i));
                }
            }
        }

        private static void compare(String name, NdArray actual, NdArray expected) {
            assertThat(actual.shape()).as(name).isEqualTo(expected.shape());
            assertThat(List.of(actual.type().isFloat(), actual.type().isInteger()))
                    .as("%s: %s for %s", name, actual.type(), expected.type())
                    .isEqualTo(
                            List.of(expected.type().isFloat(), expected.type().isInteger()));
            for (int i = 0; i < expected.size(); i++) {
                double wanted = expected.getDouble(i);
                assertThat(actual.getDouble(i))
                        .as("%s[%d]", name, i)
                        .isCloseTo(wanted, within(1e-4 + 1e-3 * Math.abs(wanted)));
            }
        }
    }
}
