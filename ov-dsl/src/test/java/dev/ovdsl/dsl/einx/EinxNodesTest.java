package dev.ovdsl.dsl.einx;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I32;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Lowering adds nothing needless, before any pass has run, and keeps the names of sizes. */
class EinxNodesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            id       | a b -> a b                            | n,3           |                           | n,3
            id       | a (b + 1) -> a (b + 1)                | n,3           |                           | n,3
            id       | a b -> b a                            | n,m           | Transpose                 | m,n
            id       | a 1 b -> b 1 a                        | n,1,m         | Transpose                 | m,1,n
            id       | b t -> b 1 1 t                        | n,m           | Unsqueeze                 | n,1,1,m
            id       | b t (h d) -> b h t d                  | n,m,384       | Reshape Transpose         | n,12,m,32
            id       | b h t d -> b t (h d)                  | n,12,m,32     | Transpose Reshape         | n,m,384
            id       | (h b) c -> (c h) b                    | 24,5          | Transpose Reshape         | 60,2
            id       | b t -> b t h                          | n,m           | Reshape Broadcast         | n,m,12
            id       | a b, a c -> a (b + c)                 | n,2 n,3       | Concat                    | n,5
            dot      | b [i], o [i] -> b o                   | n,8 4,8       | MatMul                    | n,4
            dot      | o [i], b t [i] -> b t o               | 4,8 n,m,8     | MatMul                    | n,m,4
            dot      | b t [i], [i] o -> b t o               | 1,5,8 8,4     | MatMul                    | 1,5,4
            dot      | b [c] t, o [c] -> b o t               | n,8,m 4,8     | MatMul                    | n,4,m
            dot      | [i] a, [i] b -> a b                   | 8,n 8,4       | MatMul                    | n,4
            dot      | b x q [d], b x k [d] -> b x q k       | 1,2,1,8 1,2,m,8 | MatMul                  | 1,2,1,m
            dot      | a [i], [i] -> a                       | n,8 8         | MatMul                    | n
            dot      | a, b -> a b                           | n m           | Reshape Multiply          | n,m
            add      | b t c, c                              | n,m,8 8       | Add                       | n,m,8
            add      | a b, a b -> b a                       | n,m n,m       | Add Transpose             | m,n
            sum      | a b                                   | n,m           |                           | n,m
            sum      | a [b] c [d]                           | n,2,m,3       | ReduceSum                 | n,m
            mean     | a [b] c -> a 1 c                      | n,2,m         | ReduceMean                | n,1,m
            softmax  | a [b] c                               | n,m,2         | Softmax ReduceSum Divide  | n,m,2
            get_at   | [v] d, b t -> b t d                   | 9,4 n,m       | Gather                    | n,m,4
            get_at   | b [v] d, b t -> b t d                 | n,9,4 n,m     | Gather                    | n,m,4
            """)
    void needsOnly(String op, String pattern, String shapes, String nodes, String shape) {
        var g = new Graph("nodes");
        var operands = new ArrayList<Tensor>();
        for (String one : shapes.split(" ")) {
            boolean coordinates = op.equals("get_at") && !operands.isEmpty();
            operands.add(g.input("x" + operands.size(), coordinates ? I32 : F32, Shape.parse(one)));
        }
        Tensor result = Einx.call(op, pattern, operands, Map.of("h", 12)).getFirst();
        assertThat(steps(result)).isEqualTo(nodes == null ? List.of() : List.of(nodes.split(" ")));
        assertThat(result.shape()).isEqualTo(Shape.parse(shape));
    }

    @Test
    void mergedAxesComeApartUnderTheirNames() {
        Tensor x = new Graph("names").input("x", F32, Shape.of("batch", "tokens", 8));
        Tensor rows = Einx.id("b t c -> (b t) c", x);
        assertThat(steps(rows)).containsExactly("Reshape");
        assertThat(Einx.id("(b t) c -> t b c", rows, Map.of("b", x.size("batch")))
                        .shape())
                .isEqualTo(Shape.of("tokens", "batch", 8));
    }

    @Test
    void aChainIsContractedFromItsCheapEnd() {
        Tensor result =
                Einx.dot("a b, b c, c -> a", Tensor.randomNormal(1, 9, 8), Tensor.randomNormal(2, 8, 7), new float[7]);
        assertThat(result.output().node().inputs().getLast().shape()).isEqualTo(Shape.of(8));
    }

    /** The ops behind a value, in order, without inputs and constants. */
    static List<String> steps(Tensor result) {
        var nodes = new LinkedHashSet<Node>();
        collect(result.output(), nodes);
        return nodes.stream().map(node -> node.type().name()).toList();
    }

    private static void collect(Output value, Set<Node> nodes) {
        value.node().inputs().forEach(input -> collect(input, nodes));
        if (!value.node().inputs().isEmpty()) {
            nodes.add(value.node());
        }
    }
}
