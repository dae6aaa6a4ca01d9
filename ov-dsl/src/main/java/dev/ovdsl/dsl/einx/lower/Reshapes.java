package dev.ovdsl.dsl.einx.lower;

import com.google.common.primitives.Ints;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.dsl.einx.solve.Size;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/// Regroups axes without moving elements, and without reading sizes at run time where that can be avoided. The layouts
/// have no axes of size 1.
final class Reshapes {
    private static final long COPIED = 0;
    private static final long REST = -1;

    private Reshapes() {}

    static Tensor regroup(Tensor x, Layout from, Layout to) {
        if (from.equals(to)) {
            return x;
        }
        List<Long> sizes = constantSizes(from, to);
        int unknown = Collections.frequency(sizes, REST);
        if (unknown > 0 && from.squeezed().equals(to.squeezed())) {
            return moveUnitDims(x, from, to);
        }
        return unknown <= 1 ? reshape(x, sizes) : byRunTimeSizes(x, to);
    }

    /// Gives `x` the static sizes of its layout, so that it fails at run time if it has others.
    static Tensor pin(Tensor x, Layout layout) {
        return layout.shape().isEmpty() ? byRunTimeSizes(x, layout) : reshape(x, constantSizes(layout, layout));
    }

    /// Reshape works out [#REST] from the axes that it does not copy, so this is right for copied sizes of zero too.
    private static List<Long> constantSizes(Layout from, Layout to) {
        var sizes = new ArrayList<Long>();
        for (int i = 0; i < to.rank(); i++) {
            Size size = Axis.product(to.dims().get(i));
            if (size.isStatic() && !size.dim().is(0)) {
                sizes.add(size.dim().value());
            } else {
                sizes.add(i < from.rank() && from.dims().get(i).equals(to.dims().get(i)) ? COPIED : REST);
            }
        }
        return sizes;
    }

    private static Tensor reshape(Tensor x, List<Long> sizes) {
        return Tensor.of(ShapeOps.reshape(x, sizes, options -> options.specialZero(sizes.contains(COPIED))));
    }

    private static Tensor byRunTimeSizes(Tensor x, Layout to) {
        var sizes = new RunTimeSizes();
        return x.reshape(to.dims().stream().map(sizes::of).toArray());
    }

    private static Tensor moveUnitDims(Tensor x, Layout from, Layout to) {
        var dropped = new ArrayList<Integer>();
        var added = new ArrayList<Integer>();
        int i = 0;
        int j = 0;
        while (i < from.rank() || j < to.rank()) {
            if (i < from.rank()
                    && j < to.rank()
                    && from.dims().get(i).equals(to.dims().get(j))) {
                i++;
                j++;
            } else if (i < from.rank() && from.dims().get(i).isEmpty()) {
                dropped.add(i++);
            } else {
                added.add(j++);
            }
        }
        return (dropped.isEmpty() ? x : x.squeeze(Ints.toArray(dropped))).unsqueeze(Ints.toArray(added));
    }
}
