package dev.ovdsl.examples;

import dev.ovdsl.models.text.Decoding;
import dev.ovdsl.models.text.Generator;
import dev.ovdsl.runtime.Core;

/// Asks SmolLM2 a question, and prints the answer as it comes. The first run downloads the model (270 MB).
public final class TextGeneration {
    private TextGeneration() {}

    /// Takes the question as its arguments.
    public static void main(String[] args) {
        String question = args.length > 0 ? String.join(" ", args) : "What does a lighthouse keeper do?";
        // Without its markers, a chat model takes a question for a finished text, and may add nothing.
        String prompt = "<|im_start|>user\n" + question + "<|im_end|>\n<|im_start|>assistant\n";
        try (var core = Core.create();
                var generator = Generator.open(core, "HuggingFaceTB/SmolLM2-135M-Instruct")) {
            IO.println(question);
            generator.stream(prompt, Decoding.greedy(100)).forEach(IO::print);
            IO.println();
        }
    }
}
