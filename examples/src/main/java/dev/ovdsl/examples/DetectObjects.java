package dev.ovdsl.examples;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.U8;

import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.process.BoxFormat;
import dev.ovdsl.dsl.process.ColorFormat;
import dev.ovdsl.dsl.process.Processing;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.ir.Ir;
import dev.ovdsl.runtime.Core;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/// Wraps a detector in letterboxing and box suppression, so that it takes a photo of any size and gives boxes in it.
public final class DetectObjects {
    private static final int EDGE = 64;

    private DetectObjects() {}

    /// Takes the IR of a detector with YOLOv8's output, `[batch, 4 + classes, candidates]`, and a JPEG or PNG file.
    /// With no arguments, a stand-in finds a red patch (class 0) and a blue one (class 2) in a picture made here.
    public static void main(String[] args) throws IOException {
        if (args.length != 0 && args.length != 2) {
            throw new OvException("Give a detector's .xml file and a photo, or nothing");
        }
        Model detector = args.length == 0 ? standIn() : Ir.read(Path.of(args[0]));
        NdArray pixels = args.length == 0 ? Photos.pixels(patches()) : Photos.read(Path.of(args[1]));
        String input = detector.inputs().getFirst().name();
        String output = detector.outputs().getFirst().name();

        Model model = Processing.of(detector)
                .input(
                        input,
                        in -> in.type(U8)
                                .layout("HWC")
                                .color(ColorFormat.BGR)
                                .letterbox()
                                .scale(255))
                .output(output, out -> out.then(raw -> raw.swapAxes(1, 2)))
                .suppress(nms -> nms.boxes(output, raw -> raw.get("..., :4"))
                        .format(BoxFormat.CXCYWH)
                        .scores(output, raw -> raw.get("..., 4:")))
                .build();

        try (var core = Core.create();
                var compiled = core.compile(model, "CPU")) {
            print(compiled.run(Map.of(input, pixels)));
        }
    }

    private static void print(Map<String, NdArray> found) {
        float[] boxes = Objects.requireNonNull(found.get("boxes")).toFloatArray();
        float[] scores = Objects.requireNonNull(found.get("scores")).toFloatArray();
        int[] labels = Objects.requireNonNull(found.get("labels")).toIntArray();
        for (int i = 0; i < Objects.requireNonNull(found.get("count")).getLong(0); i++) {
            IO.println(String.format(
                    Locale.ROOT,
                    "class %d, score %.2f, from (%.0f, %.0f) to (%.0f, %.0f)",
                    labels[i],
                    scores[i],
                    boxes[4 * i],
                    boxes[4 * i + 1],
                    boxes[4 * i + 2],
                    boxes[4 * i + 3]));
        }
    }

    /// Proposes the box around the pixels of each pure colour, and a larger, less certain one as detectors do.
    private static Model standIn() {
        var g = new Graph("patches");
        Tensor image = g.input("images", F32, Shape.of(1, 3, EDGE, EDGE));
        Tensor pure = image.mul(2).sub(image.keepDims().sum(1)).greater(0.5).cast(F32);
        Tensor places = Tensor.range(EDGE).add(0.5);
        List<Tensor> spans = List.of(pure.max(2), pure.max(3));
        Tensor sizes = Tensor.stack(spans.stream().map(span -> span.sum(-1)).toList(), 1);
        Tensor centres = Tensor.stack(
                        spans.stream().map(span -> span.mul(places).sum(-1)).toList(), 1)
                .div(sizes.maximum(1));
        Tensor scores = Tensor.range(3).oneHot(3).mul(pure.max(2, 3).unsqueeze(1));
        Tensor sure = Tensor.concat(List.of(centres, sizes, scores.mul(0.9)), 1);
        Tensor unsure = Tensor.concat(List.of(centres, sizes.mul(1.1), scores.mul(0.6)), 1);
        return g.output("candidates", Tensor.concat(List.of(sure, unsure), 2)).build();
    }

    private static BufferedImage patches() {
        var picture = new BufferedImage(640, 400, BufferedImage.TYPE_INT_RGB);
        var colour = new int[picture.getWidth()];
        Arrays.fill(colour, 0xff0000);
        picture.setRGB(50, 100, 200, 150, colour, 0, 0);
        Arrays.fill(colour, 0x0000ff);
        picture.setRGB(400, 40, 120, 300, colour, 0, 0);
        return picture;
    }
}
