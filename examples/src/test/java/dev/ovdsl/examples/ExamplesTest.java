package dev.ovdsl.examples;

import static dev.ovdsl.examples.Console.linesOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExamplesTest {
    @Test
    void quickstartExportsAndClassifies(@TempDir Path dir) throws Throwable {
        List<String> lines = linesOf(() -> Quickstart.main(new String[] {dir.toString()}));
        assertThat(String.join("\n", lines)).containsSubsequence("0 is setosa", "1 is versicolor", "2 is virginica");
        assertThat(Ir.read(dir.resolve("iris.xml")).output("probabilities").shape())
                .isEqualTo(Shape.of("batch", 3));
    }

    @Test
    @Tag("models")
    void searchRanksTheAnswerFirst() throws Throwable {
        assertThat(linesOf(() -> SemanticSearch.main(new String[0])).get(1)).contains("Refunds");
        assertThat(linesOf(() -> SemanticSearch.main(new String[] {"I cannot log in"}))
                        .get(1))
                .contains("password");
    }

    @Test
    void aLargePaymentAtNightFromANewAccountIsTheRiskiest() throws Throwable {
        String printed = linesOf(() -> ScorePayments.main(new String[0])).getFirst();
        double[] risks = Stream.of(printed.replaceAll(".*\\[|].*", "").strip().split(" +"))
                .mapToDouble(Double::parseDouble)
                .toArray();
        assertThat(risks[0]).isLessThan(0.1);
        assertThat(risks[1]).isGreaterThan(0.8);
        assertThat(risks[2]).isStrictlyBetween(risks[0], risks[1]);
    }
}
