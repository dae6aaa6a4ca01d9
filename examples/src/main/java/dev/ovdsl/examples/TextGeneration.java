package dev.ovdsl.examples;

import dev.ovdsl.models.text.Decoding;
import dev.ovdsl.models.text.Generator;
import dev.ovdsl.runtime.Core;

/// Continues a text with SmolLM2, and prints it as it comes. The first run downloads the model (270 MB).
public final class TextGeneration {
    private TextGeneration() {}

    /// Takes the start of the text as its arguments.
    public static void main(String[] args) {
        String prompt = args.length > 0 ? String.join(" ", args) : "The lighthouse keeper opened the door and";
        try (var core = Core.create();
                var generator = Generator.open(core, "HuggingFaceTB/SmolLM2-135M-Instruct")) {
            IO.print(prompt);
            generator.stream(prompt, Decoding.greedy(60)).forEach(IO::print);
            IO.println();
        }
    }
}
