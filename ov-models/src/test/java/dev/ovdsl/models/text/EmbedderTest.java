package dev.ovdsl.models.text;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.ops.OvException;
import dev.ovdsl.runtime.Core;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("models")
class EmbedderTest {
    @Test
    void aTextsVectorDoesNotDependOnItsCompanyAndMisuseIsAnError() {
        List<String> texts = List.of("one", "", "word ".repeat(2000), "a\0b \ud83d 😀 東京", "a somewhat longer text");
        try (var core = Core.create()) {
            var embedder = Embedder.open(core, "sentence-transformers/all-MiniLM-L6-v2");
            float[][] together = embedder.embed(texts);
            for (int i = 0; i < texts.size(); i++) {
                assertThat(together[i]).containsExactly(embedder.embed(texts.subList(i, i + 1))[0], within(1e-5f));
            }
            assertThat(embedder.embed(List.of())).isEmpty();
            assertThatThrownBy(() -> embedder.embed(Arrays.asList("a", null)))
                    .isInstanceOf(OvException.class)
                    .hasMessage("Text 1 is null");
            embedder.close();
            embedder.close();
            assertThatThrownBy(() -> embedder.embed(texts)).isInstanceOf(IllegalStateException.class);
        }
    }
}
