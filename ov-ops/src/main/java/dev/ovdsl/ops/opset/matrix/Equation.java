package dev.ovdsl.ops.opset.matrix;

import static dev.ovdsl.ops.Problem.require;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;

/// A parsed Einsum equation. Each term is a string of labels, with one [#ELLIPSIS] standing for `...`.
///
/// @param output the result's term, worked out if the equation has no arrow
record Equation(List<String> inputs, String output) {
    static final char ELLIPSIS = '.';

    static Equation parse(String text) {
        String[] sides = text.replaceAll("\\s", "").split("->", -1);
        require(sides.length <= 2, "the equation \"%s\" has more than one arrow", text);
        List<String> inputs =
                Arrays.stream(sides[0].split(",", -1)).map(Equation::term).toList();
        String labels = String.join("", inputs);
        String output = sides.length == 2 ? term(sides[1]) : implied(labels);
        for (int i = 0; i < output.length(); i++) {
            char label = output.charAt(i);
            require(isSingle(label, output), "the output has the label '%c' twice", label);
            require(label == ELLIPSIS || labels.indexOf(label) >= 0, "the output's label '%c' is in no input", label);
        }
        return new Equation(inputs, output);
    }

    /// A term as it is written.
    static String spell(String term) {
        return term.replace(".", "...");
    }

    /// Whether an input has a label twice, and so takes a diagonal.
    boolean hasDiagonal() {
        return inputs.stream().anyMatch(term -> term.chars().distinct().count() < term.length());
    }

    @Override
    public String toString() {
        return spell(String.join(",", inputs) + "->" + output);
    }

    private static String term(String text) {
        String letters = text.replaceFirst("\\.{3}", "");
        require(!letters.contains("."), "the dots in \"%s\" must be a single \"...\"", text);
        letters.codePoints()
                .forEach(label -> require(
                        label < 128 && Character.isLetter(label),
                        "'%c' in \"%s\" is no label; labels are the letters a to z and A to Z",
                        label,
                        text));
        return text.replace("...", ".");
    }

    /// The ellipsis, then the labels that occur once, sorted with capitals first.
    private static String implied(String labels) {
        return labels.chars()
                .filter(label -> label == ELLIPSIS || isSingle(label, labels))
                .distinct()
                .sorted()
                .mapToObj(Character::toString)
                .collect(Collectors.joining());
    }

    private static boolean isSingle(int label, String labels) {
        return labels.indexOf(label) == labels.lastIndexOf(label);
    }
}
