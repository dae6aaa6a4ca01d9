package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.AutoPad;
import dev.ovdsl.ops.opset.Rounding;
import dev.ovdsl.ops.opset.Spatial;
import dev.ovdsl.ops.opset.Values;
import dev.ovdsl.ops.opset.Window;
import java.util.List;

/// The frames of a short-time Fourier transform, whose size and step may be unknown until run time.
record Frames(Dim size, Dim step) {
    static Frames of(Output window, Output frameSize, Output frameStep) {
        Dim size = count(frameSize, "frame_size");
        Dim length = Spatial.positive(window.shape().dim(0), "the window's length");
        require(length.min() <= size.max(), "the window (%s) is longer than frame_size (%s)", length, size);
        return new Frames(size, count(frameStep, "frame_step"));
    }

    /// What is known of the one positive number that `input` holds.
    static Dim count(Output input, String name) {
        return Spatial.positive(Values.size(input, name), name);
    }

    /// How many frames fit in a signal.
    Dim countIn(Dim samples) {
        require(size.min() <= samples.max(), "frame_size (%s) is longer than the signal (%s)", size, samples);
        Dim most = window(step.min())
                .slide(Shape.of(samples), Shape.of(size), Rounding.FLOOR)
                .dim(0);
        return step.isStatic() ? most : most.union(Dim.ONE);
    }

    /// The samples that `frames` cover, less half a frame at each end if `centered`.
    Dim cover(Dim frames, boolean centered) {
        Dim last = centered ? size.minus(size.floorDiv(2).times(2)).atLeast(0).atMost(1) : size;
        return Spatial.positive(frames, "the number of frames")
                .plus(-1)
                .times(step)
                .plus(last);
    }

    private static Window window(long stride) {
        return new Window(List.of(stride), List.of(), List.of(), List.of(), AutoPad.VALID);
    }
}
