package dev.ovdsl.examples;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.Core;
import java.util.Map;
import java.util.function.UnaryOperator;

/// A model with a loop: PageRank, repeated on the device until the ranks stop changing.
public final class PageRank {
    private static final double DAMPING = 0.85;

    private PageRank() {}

    /// Ranks four pages.
    public static void main(String[] args) {
        var g = new Graph("pagerank");
        Tensor links = g.input("links", F32, Shape.of("pages", "pages"));
        Tensor pages = links.size("pages");
        Tensor even = Tensor.ones(F32, pages).div(pages);

        // A reader follows one of the page's links, or goes anywhere if it has none.
        Tensor outgoing = links.keepDims().sum(1);
        Tensor moves = outgoing.greater(0).where(links.div(outgoing), even);
        UnaryOperator<Tensor> step = ranks -> ranks.matmul(moves).mul(DAMPING).add(even.mul(1 - DAMPING));
        Tensor settled = Flow.whileLoop(
                even, ranks -> step.apply(ranks).sub(ranks).abs().sum().greater(1e-5), step);
        Model model = g.output("ranks", settled).build();

        // Row i has a 1 for each page that page i links to.
        float[] web = {0, 1, 1, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0};
        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            IO.println(compiled.run(Map.of("links", NdArray.of(web, 4, 4))));
        }
    }
}
