package dev.ovdsl.examples;

import dev.ovdsl.models.text.Embedder;
import dev.ovdsl.runtime.Core;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/// Ranks a few sentences against a question by meaning, with MiniLM. The first run downloads the model (90 MB).
public final class SemanticSearch {
    private static final List<String> SENTENCES = List.of(
            "The museum is closed on Mondays and public holidays.",
            "Refunds reach your account within five working days.",
            "Knead the dough until it is smooth, then let it rise.",
            "To choose a new password, follow the link on the sign-in page.",
            "The night train to Vienna leaves from platform nine.");

    private SemanticSearch() {}

    /// Takes the question as its arguments.
    public static void main(String[] args) {
        String question = args.length > 0 ? String.join(" ", args) : "When do I get my money back?";
        try (var core = Core.create();
                var embedder = Embedder.open(core, "sentence-transformers/all-MiniLM-L6-v2")) {
            float[] wanted = embedder.embed(List.of(question))[0];
            // The vectors have length 1, so the dot product is their cosine.
            double[] scores = Stream.of(embedder.embed(SENTENCES))
                    .mapToDouble(vector -> dot(vector, wanted))
                    .toArray();
            IO.println(question);
            IntStream.range(0, scores.length)
                    .boxed()
                    .sorted(Comparator.comparingDouble(i -> -scores[i]))
                    .forEach(i -> IO.println(String.format(Locale.ROOT, "%6.3f  %s", scores[i], SENTENCES.get(i))));
        }
    }

    private static double dot(float[] a, float[] b) {
        return IntStream.range(0, a.length).mapToDouble(i -> a[i] * b[i]).sum();
    }
}
