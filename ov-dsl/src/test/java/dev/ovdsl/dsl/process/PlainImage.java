package dev.ovdsl.dsl.process;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import java.util.Random;

/// An RGB image and its geometry in plain Java.
record PlainImage(int height, int width, float[] pixels) {
    interface Source {
        double at(int y, int x, int channel);
    }

    static PlainImage of(int height, int width, Source source) {
        var pixels = new float[height * width * 3];
        for (int i = 0; i < pixels.length; i++) {
            pixels[i] = (float) source.at(i / 3 / width, i / 3 % width, i % 3);
        }
        return new PlainImage(height, width, pixels);
    }

    static PlainImage noise(int height, int width) {
        var random = new Random(31L * height + width);
        return of(height, width, (_, _, _) -> random.nextInt(256));
    }

    float at(int y, int x, int channel) {
        return pixels[(y * width + x) * 3 + channel];
    }

    NdArray bytes() {
        return NdArray.of(pixels, 1, height, width, 3).cast(ElementType.U8);
    }

    PlainImage window(int top, int left, int rows, int columns, double fill) {
        return of(
                rows,
                columns,
                (y, x, c) -> y + top < 0 || y + top >= height || x + left < 0 || x + left >= width
                        ? fill
                        : at(y + top, x + left, c));
    }

    PlainImage resize(int rows, int columns, Filter filter) {
        return resizeRows(columns, filter).turned().resizeRows(rows, filter).turned();
    }

    private PlainImage turned() {
        return of(width, height, (y, x, c) -> at(x, y, c));
    }

    private PlainImage resizeRows(int columns, Filter filter) {
        double step = (double) width / columns;
        double reach = filter == Filter.LINEAR ? 1 : Math.max(1, step);
        return of(height, columns, (y, x, c) -> {
            if (filter == Filter.NEAREST) {
                return at(y, (int) ((x + 0.5) * step), c);
            }
            double sum = 0;
            double weights = 0;
            for (int i = 0; i < width; i++) {
                double weight = kernel(filter, Math.abs(i + 0.5 - (x + 0.5) * step) / reach);
                sum += weight * at(y, i, c);
                weights += weight;
            }
            return Math.clamp(Math.round(sum / weights), 0, 255);
        });
    }

    private static double kernel(Filter filter, double d) {
        if (filter != Filter.BICUBIC) {
            return Math.max(0, 1 - d);
        }
        return d < 1 ? 1.5 * d * d * d - 2.5 * d * d + 1 : d < 2 ? -0.5 * d * d * d + 2.5 * d * d - 4 * d + 2 : 0;
    }
}
