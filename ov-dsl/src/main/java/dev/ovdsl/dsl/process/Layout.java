package dev.ovdsl.dsl.process;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What each axis means, a letter to an axis: `NCHW`.
record Layout(String letters) {
    static final Layout NHWC = new Layout("NHWC");
    static final Layout NCHW = new Layout("NCHW");

    /// Reads `NCHW`, or OpenVINO's `[N,C,H,W]`.
    static Layout parse(String text) {
        return Problem.orFail(
                tryParse(String.valueOf(text)),
                "\"%s\" is not a layout: give each axis a letter of its own, as in NCHW",
                text);
    }

    /// The layout that an input states, or else the only one of NCHW and NHWC that its shape allows.
    static @Nullable Layout of(Output input) {
        RtInfo stated = RtInfo.find(input.node().metadata().output(0).info(), "layout");
        Layout layout = stated == null ? null : tryParse(stated.attributes().getOrDefault("layout", ""));
        Shape shape = input.shape();
        if (layout != null || !shape.hasRank() || shape.rank() != 4) {
            return layout;
        }
        boolean first = isChannels(shape.dim(1));
        return first == isChannels(shape.dim(3)) ? null : first ? NCHW : NHWC;
    }

    boolean has(char letter) {
        return letters.indexOf(letter) >= 0;
    }

    int axis(char letter) {
        Problem.require(has(letter), "the layout %s has no axis %s", this, letter);
        return letters.indexOf(letter);
    }

    /// The size of an axis; 1 for one that this layout lacks.
    Dim dim(Shape shape, char letter) {
        return has(letter) ? shape.dim(axis(letter)) : Dim.ONE;
    }

    void check(Shape shape) {
        Problem.require(
                shape.hasRank() && shape.rank() == letters.length(),
                "the layout %s does not fit the shape %s",
                this,
                shape);
    }

    /// `x`, which has this layout, in another. Axes of size 1 are dropped and added as needed.
    Tensor convert(Tensor x, Layout target) {
        check(x.shape());
        int[] dropped = axesMissingFrom(target);
        for (int axis : dropped) {
            Problem.require(
                    x.shape().dim(axis).canBe(1),
                    "the layout %s has no axis %s, which has size %s",
                    target,
                    letters.charAt(axis),
                    x.shape().dim(axis));
        }
        String kept = letters.replaceAll("[^" + target.letters + "]", "");
        int[] order = target.letters
                .chars()
                .map(kept::indexOf)
                .filter(axis -> axis >= 0)
                .toArray();
        return (dropped.length == 0 ? x : x.squeeze(dropped)).transpose(order).unsqueeze(target.axesMissingFrom(this));
    }

    @Override
    public String toString() {
        return letters;
    }

    private int[] axesMissingFrom(Layout other) {
        return IntStream.range(0, letters.length())
                .filter(axis -> !other.has(letters.charAt(axis)))
                .toArray();
    }

    private static @Nullable Layout tryParse(String text) {
        String letters = text.matches("\\[\\w(, ?\\w)*]") ? text.replaceAll("\\W", "") : text;
        letters = letters.toUpperCase(Locale.ROOT);
        return letters.matches("[A-Z]+") && letters.chars().distinct().count() == letters.length()
                ? new Layout(letters)
                : null;
    }

    private static boolean isChannels(Dim size) {
        return size.is(1) || size.is(3) || size.is(4);
    }
}
