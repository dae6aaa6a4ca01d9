package dev.ovdsl.dsl.einx;

import static dev.ovdsl.ops.ElementType.F32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EinxErrorsTest {
    private final Graph g = new Graph("errors");
    private int inputs;

    @Test
    void reprintsThePatternWithCaretsAndListsTheOperands() {
        assertThatThrownBy(() -> Einx.dot("b [i], o [i] -> b o", input("batch,384"), input("10,768")))
                .isInstanceOf(AxisSizeException.class)
                .hasMessage("""
                        dot: axis 1 of operand 2 has size 768, which does not fit "i" with i = 384
                          b [i], o [i] -> b o
                             ^      ^
                          operand 1: f32[batch, 384]
                          operand 2: f32[10, 768]""");
    }

    @Test
    void pointsOutAMisspeltSize() {
        assertThatThrownBy(() -> Einx.id("(head d)\n-> head d", input("12"), Map.of("heads", 3)))
                .hasMessage("""
                        id: nothing tells the size of "head", "d"; give enough of them in the sizes. \
                        The pattern has no "heads". Did you mean "head"?
                          (head d) -> head d
                           ^^^^ ^     ^^^^ ^
                          operand 1: f32[12]
                          given: heads=3""");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id      | a (b c          | 2,3     | Syntax   | (        | never closed
            id      | a b) -> a b     | 2,3     | Syntax   | )        | closes nothing
            id      | a + b           | 2       | Syntax   | +        | parentheses of its own
            id      | a(b)            | 2,3     | Syntax   | a(       | space is missing
            id      | a ö             | 2,3     | Syntax   | ö        | U+00F6
            id      | a -> b -> c     | 2       | Syntax   | ->->     | only one arrow
            sum     | a [b] -> a b    | 2,3     | Syntax   | bb       | everywhere or nowhere
            id      | a b -> b a      | 2,3,4   | Rank     | ab       | has 3 axes, but its expression has 2
            id      | a... b...       | 2,3     | Rank     | a...     | how often
            id      | a... -> a...    | ...     | Rank     | a...     | expectShape
            id      | (b 4) -> (b 4)  | 6       | AxisSize | b4       | cannot have size 6
            id      | a a -> a        | 2..3,4  | AxisSize | aaa      | with a = 4
            id      | a b -> a        | 2,3     | Semantic | b        | lacks "b"
            id      | a b -> a        | 2,2..   | Semantic | b        | lacks "b"
            add     | a b, b a        | 2,3 3,2 | Semantic | abba     | more than one input
            dot     | a [b], c -> a c | 2,3 4   | Semantic | b        | exactly two inputs
            argmax  | a b -> a        | 2,3     | Semantic |          | in brackets
            roll    | a [b]           | 2,3     | Operand  |          | "shift" is missing
            add     | a, a            | 2       | Operand  |          | 2 inputs, but the call has 1 operand
            get_at  | [a], b -> b     | 2 3     | Operand  |          | must be integers
            """)
    void namesTheCause(String op, String pattern, String shapes, String cause, String guilty, String words) {
        List<Tensor> operands =
                List.of(shapes.split(" ")).stream().map(this::input).toList();
        assertThatThrownBy(() -> Einx.call(op, pattern, operands, Map.of()))
                .hasMessageContaining(words)
                .satisfies(error -> {
                    assertThat(error.getClass().getSimpleName()).isEqualTo(cause + "Exception");
                    assertThat(marked(error.getMessage())).isEqualTo(guilty == null ? "" : guilty);
                });
    }

    @Test
    void refusesConstantCoordinatesOutOfRange() {
        Tensor x = input("3,5");
        assertThatThrownBy(() -> Einx.getAt("[h w], p [2] -> p", x, new int[][] {{0, 4}, {3, 0}}))
                .isInstanceOf(OperandException.class)
                .hasMessageContaining("coordinate 3 is out of range for \"h\", of size 3");
        assertThatThrownBy(() -> Einx.setAt("h [w], ,", x, -6, 0)).hasMessageContaining("coordinate -6");
    }

    @Test
    void refusesBadArguments() {
        Tensor x = input("2");
        assertThatThrownBy(() -> Einx.id(null, x)).isInstanceOf(OperandException.class);
        assertThatThrownBy(() -> Einx.add("a, a", x, null)).hasMessageContaining("operand 2 is null");
        assertThatThrownBy(() -> Einx.add("a, a", x, new Object())).isInstanceOf(OperandException.class);
        assertThatThrownBy(() -> Einx.id("a -> a b", x, Map.of("b", 2.5))).isInstanceOf(AxisSizeException.class);
        assertThatThrownBy(() -> Einx.id("a -> a b", x, Map.of("b", -1))).isInstanceOf(AxisSizeException.class);
        assertThatThrownBy(() -> Einx.id("(1 + a) -> 1, a", x)).hasMessageContaining("Einx.split");
        assertThatThrownBy(() -> Einx.roll("[a]", x, Map.of("shift", List.of(1, 2))))
                .isInstanceOf(OperandException.class);
        assertThatThrownBy(() -> Einx.call("logsoftmax", "[a]", List.of(x), Map.of()))
                .isInstanceOf(BackendException.class)
                .hasMessageContaining("Did you mean \"log_softmax\"");
        assertThatThrownBy(() -> Einx.matches("a (", x)).isInstanceOf(SyntaxException.class);
    }

    @Test
    void limitsTheSizeOfAPattern() {
        Tensor x = input("2");
        assertThatThrownBy(() -> Einx.id("a" + " ".repeat(1 << 20), x)).hasMessageContaining("at most 2048 characters");
        assertThatThrownBy(() -> Einx.id("(".repeat(999) + "a" + ")".repeat(999), x))
                .hasMessageContaining("32 deep");
        assertThatThrownBy(() -> Einx.id("a -> a (b...)", x, Map.of("b", Collections.nCopies(5000, 1))))
                .isInstanceOf(RankException.class);
        assertThatThrownBy(() -> Einx.id("a -> a" + " (1 + 1)".repeat(40), x)).isInstanceOf(RankException.class);
    }

    @Test
    void anyTextIsAnsweredOrRefusedCleanly() {
        var random = new Random(5);
        String[] tokens = {
            "a", "b", "c", "a", "b", "1", "2", "0", "[a]", "[c]", "[2]", "(a b)", "(a + b)", "...", "a...", "(", ")",
            "[", "]", ",", ",", "->"
        };
        int answered = 0;
        for (int i = 0; i < 20_000; i++) {
            String pattern = String.join(
                    " ",
                    random.ints(random.nextInt(7), 0, tokens.length)
                            .mapToObj(t -> tokens[t])
                            .toList());
            String op = Einx.operations().get(random.nextInt(43));
            var operands = new ArrayList<Tensor>();
            for (String part : pattern.split("->", -1)[0].split(",", -1)) {
                int rank = part.isBlank()
                        ? 0
                        : part.replaceAll("\\(a.*?b\\)", "x").strip().split(" +").length;
                operands.add(input(String.join(
                        ",",
                        Collections.nCopies(rank, List.of("2", "1", "?", "0").get(random.nextInt(4))))));
            }
            try {
                answered += Einx.call(op, pattern, operands, Map.of("shift", 1, "b", 1))
                        .size();
            } catch (OvException refused) {
                assertThat(refused).hasMessageNotContaining("the backend");
            }
        }
        assertThat(answered).isGreaterThan(1000);
    }

    private Tensor input(String shape) {
        return g.input("x" + inputs++, F32, Shape.parse(shape));
    }

    /** The characters of the pattern that have a caret under them, without spaces. */
    private static String marked(String message) {
        List<String> lines = message.lines().toList();
        var marked = new StringBuilder();
        for (int i = 0; i < lines.get(2).length(); i++) {
            if (lines.get(2).charAt(i) == '^') {
                marked.append(lines.get(1).charAt(i));
            }
        }
        return marked.toString().replace(" ", "");
    }
}
