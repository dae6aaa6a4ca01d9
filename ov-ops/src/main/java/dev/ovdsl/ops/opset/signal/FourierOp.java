package dev.ovdsl.ops.opset.signal;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.opset.Axes;
import dev.ovdsl.ops.opset.Entries;
import dev.ovdsl.ops.opset.Spatial;
import org.jspecify.annotations.Nullable;

/// A Fourier transform along some axes, each of which is first cut or padded with zeros to its signal size.
public interface FourierOp extends SingleOutputOp {
    /// The input.
    Output data();

    /// The axes to transform. That of the complex parts does not count.
    Output axes();

    /// The size for each of the axes, if given.
    @Nullable
    Output signalSize();

    /// The signal size of the last listed axis if none is given, where the data has `size`.
    default Dim lastSignalSize(Dim size) {
        return size;
    }

    /// The result's size along the last listed axis.
    default Dim lastResultSize(Dim signalSize) {
        return signalSize;
    }

    /// The shape after the transform; neither shape has the axis of the complex parts.
    default Shape transformed(Shape shape) {
        ElementType type = data().type();
        require(
                type == ElementType.F32 || type == ElementType.F16 || type == ElementType.BF16,
                "data must have the type f32, f16 or bf16, not %s",
                type);
        checkCounts(shape);
        long[] listed = axes().longs();
        if (!shape.hasRank()) {
            return shape;
        }
        if (listed == null) {
            return Shape.ofDims(shape.dims().stream().map(this::onUnknownAxis).toList());
        }
        int[] places = Axes.distinct(listed, shape.rank());
        Shape result = shape;
        for (int i = 0; i < places.length; i++) {
            Dim size = shape.dim(places[i]);
            boolean last = i == places.length - 1;
            Dim signal = signalSize(i, places.length, last ? lastSignalSize(size) : size);
            result = result.with(places[i], last ? lastResultSize(signal) : signal);
        }
        return result;
    }

    private void checkCounts(Shape shape) {
        Dim count = axes().shape().dim(0);
        require(count.max() > 0, "axes is empty");
        require(
                !shape.hasRank() || count.min() <= shape.rank(),
                "there are %s axes for a signal of shape %s",
                count,
                shape);
        Output sizes = signalSize();
        Dim given = sizes == null ? count : sizes.shape().dim(0);
        require(given.canBe(count), "there are %s signal sizes for %s axes", given, count);
    }

    /// The size of an axis that may or may not be transformed.
    private Dim onUnknownAxis(Dim size) {
        return signalSize() == null ? size.union(lastResultSize(lastSignalSize(size))) : Dim.UNKNOWN;
    }

    private Dim signalSize(int index, int count, Dim natural) {
        Output sizes = signalSize();
        if (sizes == null) {
            return natural;
        }
        Dim given = Entries.of(sizes, count, "signal_size").get(index);
        if (given.is(-1)) {
            return natural;
        }
        Dim size = Spatial.positive(given, "a signal size other than -1");
        return given.canBe(-1) ? size.union(natural) : size;
    }
}
