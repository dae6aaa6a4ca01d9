package dev.ovdsl.ops.opset.indexing;

import static dev.ovdsl.ops.Accepts.INDEX;
import static dev.ovdsl.ops.Problem.require;

import com.google.common.collect.ImmutableMap;
import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Takes a part of `data` as a whole NumPy index does. Entry `i` of the inputs and of the masks describes item `i` of
/// the index. A mask holds 0 and 1, and counts as 0 past its end.
///
/// @param strides the steps; 1 if left out
/// @param beginMask 1 where `begin` is ignored, and the slice starts at the end of the axis that it runs from
/// @param endMask 1 where `end` is ignored, and the slice runs to the end of the axis
/// @param newAxisMask 1 where the item inserts an axis of size 1
/// @param shrinkAxisMask 1 where the item is the single index `begin`, whose axis is dropped
/// @param ellipsisMask 1 at the one item that stands for all the axes which the others leave
@Op(opset = 1)
public record StridedSlice(
        Output data,
        @In(value = INDEX, rank = 1) Output begin,
        @In(value = INDEX, rank = 1) Output end,
        @In(value = INDEX, rank = 1) @Nullable Output strides,
        @Default("") List<Long> beginMask,
        @Default("") List<Long> endMask,
        @Default("") List<Long> newAxisMask,
        @Default("") List<Long> shrinkAxisMask,
        @Default("") List<Long> ellipsisMask)
        implements SingleOutputOp {
    /// A cut for each axis of `data`, and the sizes of the result.
    private record Plan(List<Cut> cuts, List<Dim> sizes) {}

    @Override
    public TensorType infer() {
        for (List<Long> mask : masks().values()) {
            require(mask.stream().allMatch(bit -> bit == 0 || bit == 1), "a mask holds only 0 and 1, not %s", mask);
        }
        require(Collections.frequency(ellipsisMask, 1L) <= 1, "there can be only one ellipsis");
        Plan plan = plan();
        return data.tensorType().with(plan == null ? Shape.UNKNOWN_RANK : Shape.ofDims(plan.sizes()));
    }

    @Override
    public @Nullable List<Dim> values(TensorType type) {
        Plan plan = plan();
        return plan == null ? null : Cut.values(plan.cuts(), data);
    }

    /// Intel's reader needs every mask that is not empty to be as long as `begin_mask`.
    @Override
    public void adjustIr(Map<String, String> attributes) {
        int longest = masks().values().stream().mapToInt(List::size).max().orElseThrow();
        masks().forEach((name, mask) -> {
            if (!mask.isEmpty() || name.equals("begin_mask")) {
                var padded = new ArrayList<>(mask);
                padded.addAll(Collections.nCopies(longest - mask.size(), 0L));
                attributes.put(name, Attribute.spell(padded));
            }
        });
    }

    private Map<String, List<Long>> masks() {
        return ImmutableMap.of(
                "begin_mask", beginMask,
                "end_mask", endMask,
                "new_axis_mask", newAxisMask,
                "shrink_axis_mask", shrinkAxisMask,
                "ellipsis_mask", ellipsisMask);
    }

    private @Nullable Plan plan() {
        Dim count = Cuts.count("begin, end and strides", begin, end, strides);
        if (!count.isStatic() || !data.shape().hasRank()) {
            return null;
        }
        require(count.value() <= 2 * Shape.MAX_RANK, "%s slices are more than any tensor has axes", count);
        List<Cut> items = Cuts.read(begin, end, strides, (int) count.value());
        int rank = data.shape().rank();
        long used = IntStream.range(0, items.size())
                .filter(i -> !has(ellipsisMask, i) && !has(newAxisMask, i))
                .count();
        require(used <= rank, "there are %d slices for %d axes", used, rank);
        var plan = new Plan(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < items.size(); i++) {
            if (has(ellipsisMask, i)) {
                keep(plan, rank - used);
            } else if (has(newAxisMask, i)) {
                plan.sizes().add(Dim.ONE);
            } else if (has(shrinkAxisMask, i)) {
                drop(plan, has(beginMask, i) ? Dim.of(0) : items.get(i).start());
            } else {
                take(plan, masked(items.get(i), i));
            }
        }
        keep(plan, (long) rank - plan.cuts().size());
        return plan;
    }

    private Cut masked(Cut cut, int item) {
        boolean backwards = cut.step().max() < 0;
        return new Cut(
                has(beginMask, item) ? Dim.of(backwards ? -1 : 0) : cut.start(),
                has(endMask, item) ? Dim.of(backwards ? Long.MIN_VALUE : Long.MAX_VALUE) : cut.stop(),
                cut.step());
    }

    private void keep(Plan plan, long axes) {
        for (long i = 0; i < axes; i++) {
            take(plan, Cut.ALL);
        }
    }

    private void take(Plan plan, Cut cut) {
        plan.sizes().add(cut.length(data.shape().dim(plan.cuts().size())));
        plan.cuts().add(cut);
    }

    private void drop(Plan plan, Dim index) {
        int axis = plan.cuts().size();
        if (index.isStatic()) {
            Indices.check(index.value(), data.shape().dim(axis), axis);
        }
        plan.cuts().add(new Cut(index, index.is(-1) ? Cut.ALL.stop() : index.plus(1), Dim.ONE));
    }

    private static boolean has(List<Long> mask, int item) {
        return item < mask.size() && mask.get(item) == 1;
    }
}
