package dev.ovdsl.examples;

import static dev.ovdsl.examples.Console.linesOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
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
        double[] risks = vector(linesOf(() -> ScorePayments.main(new String[0])).getFirst());
        assertThat(risks[0]).isLessThan(0.1);
        assertThat(risks[1]).isGreaterThan(0.8);
        assertThat(risks[2]).isStrictlyBetween(risks[0], risks[1]);
    }

    @Test
    void theDetectorsBoxesLieOnThePatchesOnceEach() throws Throwable {
        assertThat(linesOf(() -> DetectObjects.main(new String[0])))
                .containsExactlyInAnyOrder(
                        "class 0, score 0.90, from (50, 100) to (250, 250)",
                        "class 2, score 0.90, from (400, 40) to (520, 340)");
    }

    @Test
    @Tag("models")
    void generationAnswersTheQuestion() throws Throwable {
        String[] prompt = {"What is the capital of France?"};
        assertThat(linesOf(() -> TextGeneration.main(prompt)).get(1)).contains("Paris");
    }

    @Test
    @Tag("models")
    void aGridOfWhiteAndBlackSquaresIsACrossword(@TempDir Path dir) throws Throwable {
        var grid = new BufferedImage(400, 300, BufferedImage.TYPE_INT_RGB);
        var pen = grid.createGraphics();
        var random = new Random(1);
        for (int cell = 0; cell < 16 * 12; cell++) {
            if (random.nextInt(4) > 0) {
                pen.fillRect(cell % 16 * 25, cell / 16 * 25, 23, 23);
            }
        }
        Path file = dir.resolve("grid.jpg");
        ImageIO.write(grid, "jpg", file.toFile());
        for (String model : List.of("microsoft/resnet-50", "google/vit-base-patch16-224")) {
            String[] arguments = {file.toString(), model};
            assertThat(linesOf(() -> ClassifyImage.main(arguments)).getFirst()).contains("crossword");
        }
    }

    @Test
    void pageRankSettles() throws Throwable {
        assertThat(vector(linesOf(() -> PageRank.main(new String[0])).getFirst()))
                .containsExactly(new double[] {0.3725, 0.1958, 0.3941, 0.0375}, within(1e-3));
    }

    private static double[] vector(String printed) {
        return Stream.of(printed.replaceAll(".*\\[|].*", "").strip().split(" +"))
                .mapToDouble(Double::parseDouble)
                .toArray();
    }
}
