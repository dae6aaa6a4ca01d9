package dev.ovdsl.ops.compress;

import static dev.ovdsl.ops.ElementType.F32;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import java.nio.ByteBuffer;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A weight as i8 or i4 levels, followed by an f32 scale for each group of neighbours in a row. There are no zero
/// points: on the CPU they cost more time than they gain in accuracy.
final class Integers extends Encoding {
    private final ElementType type;
    private final int groupSize;
    private volatile boolean finite = true;

    Integers(WeightMatrix matrix, ElementType type, int groupSize) {
        super(matrix);
        this.type = type;
        this.groupSize = groupSize;
    }

    /// The levels and the scales.
    List<Output> constants(Store store, String name) {
        long rows = matrix.rows();
        long groups = matrix.columns() / groupSize;
        long[] levels = groups == 1 ? new long[] {rows, groupSize} : new long[] {rows, groups, groupSize};
        long[] scales = levels.clone();
        scales[scales.length - 1] = 1;
        return List.of(
                Constant.of(store.array(type, offset(), levels))
                        .node()
                        .labelled(name + "/" + type)
                        .output(),
                Constant.of(store.array(F32, scalesOffset(), scales))
                        .node()
                        .labelled(name + "/scale")
                        .output());
    }

    WeightFormat format() {
        return type == ElementType.I4 ? WeightFormat.INT4 : WeightFormat.INT8;
    }

    @Override
    long bytes() {
        return type.byteSize(matrix.size()) + F32.byteSize(matrix.size() / groupSize);
    }

    @Override
    void encode(Scratch block, long start, Store store) {
        Groups groups = block.groups(groupSize);
        if (!groups.isFinite()) {
            finite = false;
            return;
        }
        if (type == ElementType.I4) {
            groups.roundTo4Bits(block.bytes());
        } else {
            groups.roundTo8Bits(block.bytes());
        }
        store.write(offset() + type.byteSize(start), block.output((int) type.byteSize(block.count())));
        int count = block.count() / groupSize;
        ByteBuffer scales = block.output(count * Float.BYTES);
        scales.asFloatBuffer().put(groups.scales(), 0, count);
        store.write(scalesOffset() + F32.byteSize(start / groupSize), scales);
    }

    @Override
    @Nullable
    String damage() {
        return finite ? null : "it has infinite values or NaN";
    }

    private long scalesOffset() {
        return offset() + type.byteSize(matrix.size());
    }
}
