package dev.ovdsl.ops.opset;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Shape;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * Inference must be at least as exact as Intel's. It must also be sound, which is what shows a tighter answer to be
 * right: for static inputs drawn from within the bounds, the result has to lie within the bounds that we gave.
 */
class InferenceConformanceTest {
    /**
     * The right shapes where Intel's is unsound. IRDFT-8 keeps an axis that a run-time signal size may change, and
     * Intel's runtime then rejects its own result.
     */
    private static final Map<String, String> CORRECTED = Map.of("IRDFT-8", "?,?,?,?");

    @TestFactory
    Stream<DynamicTest> everyCase() throws IOException {
        try (Stream<Path> files = Files.list(Shared.conformance("inference"))) {
            return files.sorted().toList().stream()
                    .filter(file -> Shared.wanted(family(file)))
                    .map(file -> DynamicTest.dynamicTest(family(file), () -> check(file)));
        }
    }

    private static String family(Path file) {
        return file.getFileName().toString().replace(".jsonl", "");
    }

    private static void check(Path file) throws IOException {
        var failures = new ArrayList<String>();
        for (String line : Files.readAllLines(file)) {
            String failure = judge(Shared.JSON.readTree(line));
            if (failure != null) {
                failures.add(failure + "\n    " + line);
            }
        }
        String first = String.join("\n", failures.subList(0, Math.min(failures.size(), 40)));
        assertThat(failures.size())
                .as("failures in %s:\n%s\n", family(file), first)
                .isZero();
    }

    private static String judge(JsonNode test) {
        if (!Opset.names().contains(test.get("op").asText())) {
            return "no such op";
        }
        List<Output> outputs;
        try {
            outputs = call(test, shape -> shape);
        } catch (OvException error) {
            boolean explained = error.getCause() == null;
            return test.has("error") && explained ? null : "refused: " + error.getMessage() + " " + error.getCause();
        }
        JsonNode expected = test.get("outputs");
        boolean right = expected != null
                && expected.size() == outputs.size()
                && IntStream.range(0, outputs.size()).allMatch(i -> matches(outputs.get(i), expected.get(i), test));
        return right ? unsound(test, outputs) : "gave " + outputs;
    }

    private static boolean matches(Output ours, JsonNode expected, JsonNode test) {
        String shape = CORRECTED.getOrDefault(
                test.get("id").asText(), expected.get("shape").asText());
        return ours.type().irName().equals(expected.get("type").asText()) && within(ours.shape(), Shape.parse(shape));
    }

    private static String unsound(JsonNode test, List<Output> outputs) {
        var random = new Random(test.get("id").asText().hashCode());
        for (int round = 0; round < 40; round++) {
            List<Output> sampled;
            try {
                sampled = call(test, shape -> sample(shape, random));
            } catch (OvException _) {
                continue;
            }
            for (int i = 0; i < Math.min(outputs.size(), sampled.size()); i++) {
                Shape shape = sampled.get(i).shape();
                if (shape.isStatic()
                        && !breaksAssumption(test, shape, outputs.get(i).shape())
                        && !shape.elements().is(0)
                        && !within(shape, outputs.get(i).shape())) {
                    return "unsound: gave " + outputs + " but " + sampled + " for "
                            + sampled.get(i).node().inputs();
                }
            }
        }
        return null;
    }

    /** The specification has Squeeze take a listed axis of unknown size to be 1, which a sample need not respect. */
    private static boolean breaksAssumption(JsonNode test, Shape sampled, Shape inferred) {
        return test.get("op").asText().equals("Squeeze") && inferred.hasRank() && sampled.rank() > inferred.rank();
    }

    private static Shape sample(Shape shape, Random random) {
        if (!shape.hasRank()) {
            return shape;
        }
        return Shape.ofDims(shape.dims().stream()
                .map(dim -> Dim.of(random.nextLong(dim.min(), Math.min(dim.max(), dim.min() + 12) + 1)))
                .toList());
    }

    private static boolean within(Shape inner, Shape outer) {
        return !outer.hasRank() || (inner.hasRank() && inner.toIr().equals(mergedIr(inner, outer)));
    }

    private static String mergedIr(Shape a, Shape b) {
        Shape merged = a.merge(b);
        return merged == null ? null : merged.toIr();
    }

    @SuppressWarnings("unchecked")
    private static List<Output> call(JsonNode test, UnaryOperator<Shape> shapes) {
        var inputs = new ArrayList<Output>();
        for (JsonNode input : test.get("inputs")) {
            ElementType type = ElementType.parse(input.get("type").asText());
            Shape shape = Shape.parse(input.get("shape").asText());
            inputs.add(
                    input.has("value")
                            ? Constant.of(array(type, input.get("value"), shape.toLongArray()))
                            : Parameter.of(type, shapes.apply(shape)));
        }
        return Opset.call(test.get("op").asText(), inputs, Shared.JSON.convertValue(test.get("attrs"), Map.class));
    }

    private static NdArray array(ElementType type, JsonNode values, long[] shape) {
        if (type == ElementType.STRING) {
            return NdArray.of(values.valueStream().map(JsonNode::asText).toArray(String[]::new), shape);
        }
        NdArray flat = type.isFloat()
                ? NdArray.of(
                        type,
                        values.valueStream().mapToDouble(JsonNode::asDouble).toArray(),
                        values.size())
                : NdArray.of(
                        type, values.valueStream().mapToLong(JsonNode::asLong).toArray(), values.size());
        return flat.reshape(shape);
    }
}
