package dev.ovdsl.models.calibrate;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.NdArray;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/// What each channel of an activation held, over all samples.
final class Channels {
    private final double[] lowest;
    private final double[] highest;
    private final double[] sums;
    private final double[] squares;
    private double count;

    Channels(int channels) {
        lowest = new double[channels];
        highest = new double[channels];
        sums = new double[channels];
        squares = new double[channels];
        Arrays.fill(lowest, Double.POSITIVE_INFINITY);
        Arrays.fill(highest, Double.NEGATIVE_INFINITY);
    }

    /// The part of a graph that sums up `rows` `[n, channels]` for [#add].
    static Tensor summary(Tensor rows) {
        Tensor sums = rows.sum(0);
        Tensor count = rows.size(0).cast(rows.type()).broadcastTo(sums.sizes());
        return Tensor.stack(
                List.of(rows.min(0), rows.max(0), sums, rows.square().sum(0), count), 0);
    }

    void add(NdArray summary) {
        double[] values = summary.toDoubleArray();
        int size = size();
        double rows = values[4 * size];
        for (int c = 0; rows > 0 && c < size; c++) {
            lowest[c] = Math.min(lowest[c], values[c]);
            highest[c] = Math.max(highest[c], values[size + c]);
            sums[c] += values[2 * size + c];
            squares[c] += values[3 * size + c];
        }
        count += rows;
    }

    int size() {
        return sums.length;
    }

    /// Whether the values were finite and not all alike, so that they have a range.
    boolean isUsable() {
        return Arrays.stream(squares).allMatch(Double::isFinite)
                && IntStream.range(0, size()).anyMatch(c -> range(c) > 0);
    }

    double lowest(int channel) {
        return lowest[channel];
    }

    double highest(int channel) {
        return highest[channel];
    }

    double range(int channel) {
        return highest[channel] - lowest[channel];
    }

    double mean(int channel) {
        return sums[channel] / count;
    }

    double variance(int channel) {
        return Math.max(0, squares[channel] / count - mean(channel) * mean(channel));
    }
}
