package dev.ovdsl.dsl.draw;

import static dev.ovdsl.ops.ElementType.F32;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Shape;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DrawingTest {
    private static final String ODD = "</script><img src=x onerror=injected=1>{{dagre}}$1\\\"&lt;";

    @TempDir
    Path dir;

    private static Model layers(int count) {
        var g = new Graph(ODD);
        Tensor x = g.input("x", F32, Shape.of("batch", 4));
        Tensor mask = g.input(ODD, F32, Shape.of("batch", 4));
        for (int i = 0; i < count; i++) {
            try (var _ = g.scope("layer" + i)) {
                Tensor masked = x.mul(mask);
                try (var _ = g.scope("mlp")) {
                    x = masked.matmul(new float[4][4]).relu();
                }
            }
        }
        return g.output("y", x).build();
    }

    @Test
    void dotHasClustersShapesAndEscapedNames() {
        assertThat(Drawing.dot(layers(1)))
                .contains("label=\"layer0\"", "label=\"mlp\"", "[label=\"MatMul\\nf32[4, 4]\"]")
                .contains("n0 -> n2 [label=\" f32[batch, 4]\"]", "$1\\\\\\\"&amp;lt;\"");
    }

    @Test
    void bodiesAreScopes() {
        var g = new Graph("branch");
        Tensor x = g.input("x", F32, Shape.SCALAR);
        Model model = g.output("y", Flow.ifElse(x.greater(0), x::sqrt, x::cos)).build();
        assertThat(Drawing.dot(model)).contains("label=\"If then_body\"", "Sqrt", "label=\"If else_body\"", "Cos");
    }

    @Test
    void theFilesEndingPicksTheFormat() {
        Drawing.write(layers(1), dir.resolve("a.HTML"));
        assertThat(dir.resolve("a.HTML"))
                .content(UTF_8)
                .contains("Permission is hereby granted")
                .doesNotContain("<img", "<script src", "<link");
        assertThatThrownBy(() -> Drawing.write(layers(1), dir.resolve("a.png"))).hasMessageContaining(".html or .dot");
    }

    @Test
    @Tag("browser")
    void aBrowserFoldsAndSearchesThirtyLayers() throws Exception {
        String use = Files.readString(Path.of(getClass().getResource("use.js").toURI()));
        assertThat(open(layers(30), use))
                .contains("<title>layers=30 folded=0 shapes=true opened=1 refolded=0 found=1 inView=true"
                        + " details=layer27/mlp/MatMul asText=true requests=0</title>");
    }

    @Test
    @Tag("browser")
    void aLongModelWithoutScopesIsShownInParts() throws Exception {
        var g = new Graph("flat");
        Tensor x = g.input("x", F32, Shape.of(4));
        for (int i = 0; i < 4000; i++) {
            x = x.sin();
        }
        String use = "reveal(model.boxes[3000]); document.title = document.querySelectorAll('.item').length";
        assertThat(open(g.output("y", x).build(), use)).contains("<title>133</title>");
    }

    /** The document after Chromium has run the page and then {@code script}. */
    private String open(Model model, String script) throws Exception {
        Path page =
                Files.writeString(dir.resolve("page.html"), Drawing.html(model) + "<script>" + script + "</script>");
        var command = new ArrayList<>(List.of(System.getenv().getOrDefault("CHROMIUM", "chromium")));
        command.addAll(List.of(("--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
                        + " --disable-component-update --disable-sync --window-size=1200,800 --dump-dom")
                .split(" ")));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox");
        }
        command.addAll(List.of(
                "--user-data-dir=" + dir.resolve("profile"), page.toUri().toString()));
        Process browser = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        String document = new String(browser.getInputStream().readAllBytes(), UTF_8);
        assertThat(browser.waitFor()).isZero();
        return document.substring(0, document.indexOf("<style>"));
    }
}
