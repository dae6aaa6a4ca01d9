package dev.ovdsl.ops.compress;

import static dev.ovdsl.ops.ElementType.F16;
import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.NdArray;
import java.nio.ByteBuffer;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/// A constant as f16, and what that does to it.
final class Halves extends Encoding {
    /// Twice the rounding error of f16, so only values too small for its normal range pass it.
    private static final float BAD_ROUNDING = 1e-3f;
    /// A layer sums its weights, and does not miss the digits of a few tiny ones.
    private static final double TINY_SHARE_OF_A_LAYER = 0.25;

    private final NdArray array;
    private final boolean layerWeight;
    private final LongAdder nonZero = new LongAdder();
    private final LongAdder tiny = new LongAdder();
    private volatile boolean overflows;
    private volatile boolean jumps;

    Halves(NdArray array, boolean layerWeight) {
        super(WeightMatrix.of(array, 1));
        this.array = array;
        this.layerWeight = layerWeight;
    }

    NdArray result(Store store) {
        return store.array(F16, offset(), array.dims());
    }

    @Override
    long bytes() {
        return F16.byteSize(array.size());
    }

    @Override
    void encode(Scratch block, long start, Store store) {
        float[] values = block.values();
        ByteBuffer halves = block.output(block.count() * Short.BYTES);
        int zeros = 0;
        for (int i = 0; i < block.count(); i++) {
            short half = Float.floatToFloat16(values[i]);
            halves.putShort(i * Short.BYTES, half);
            float error = Math.abs(Float.float16ToFloat(half) - values[i]);
            if (!(error < Math.min(1, BAD_ROUNDING * Math.abs(values[i])))) {
                zeros += inspect(
                        array.type() == F32 ? values[i] : array.getDouble(start + i), Float.float16ToFloat(half));
            }
        }
        nonZero.add(block.count() - zeros);
        store.write(offset() + F16.byteSize(start), halves);
    }

    @Override
    @Nullable
    String damage() {
        if (overflows) {
            return "it has values beyond the range of f16";
        }
        if (jumps) {
            return "it has values that f16 would move by 1 or more";
        }
        boolean tooSmall = tiny.sum() > (layerWeight ? TINY_SHARE_OF_A_LAYER * nonZero.sum() : 0);
        return tooSmall ? "it has values too small for f16" : null;
    }

    /// Notes what happened to an unusual value. Gives 1 for a zero.
    private int inspect(double exact, float rounded) {
        if (exact != rounded && Double.isFinite(exact)) {
            if (Float.isInfinite(rounded)) {
                overflows = true;
            } else if (Math.abs(exact) > 1) {
                jumps = true;
            } else {
                tiny.increment();
            }
        }
        return exact == 0 ? 1 : 0;
    }
}
