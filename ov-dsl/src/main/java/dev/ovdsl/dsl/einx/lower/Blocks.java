package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.solve.Axis;
import dev.ovdsl.dsl.einx.solve.Layout;
import dev.ovdsl.dsl.einx.solve.Size;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/// `id`: splits the inputs into blocks at their concatenations, moves each block, and joins them into the outputs.
final class Blocks {
    private Blocks() {}

    static List<Tensor> rearrange(SolvedCall call, BiFunction<View, Layout, View> move) {
        if (keepsConcats(call)) {
            return IntStream.range(0, call.inputs().size())
                    .mapToObj(
                            i -> move.apply(call.inputs().get(i), call.outputs().get(i))
                                    .tensor())
                    .toList();
        }
        var blocks = new ArrayList<View>();
        call.inputs().forEach(input -> split(input, blocks));
        Iterator<View> next = blocks.iterator();
        return call.outputs().stream().map(output -> join(output, next, move)).toList();
    }

    /// Whether each input would be split only to be joined again in the same way.
    private static boolean keepsConcats(SolvedCall call) {
        return call.inputs().stream()
                .map(input -> input.layout().concats())
                .toList()
                .equals(call.outputs().stream().map(Layout::concats).toList());
    }

    private static void split(View view, List<View> blocks) {
        List<Axis> concats = view.layout().concats();
        if (concats.isEmpty()) {
            blocks.add(view);
            return;
        }
        Axis concat = concats.getFirst();
        Layout isolated = view.layout().isolate(concat::equals);
        List<Tensor> parts = view.to(isolated).tensor().split(lengths(concat), isolated.dimOf(concat));
        List<Layout> layouts = isolated.partsOf(concat);
        for (int i = 0; i < parts.size(); i++) {
            split(new View(parts.get(i), layouts.get(i)).diagonal(), blocks);
        }
    }

    /// A single length that is not static is whatever is left.
    private static List<Object> lengths(Axis concat) {
        List<Size> lengths = concat.parts().stream().map(Axis::product).toList();
        boolean oneOpen = lengths.stream().filter(length -> !length.isStatic()).count() == 1;
        var sizes = new RunTimeSizes();
        return lengths.stream()
                .map(length -> oneOpen && !length.isStatic() ? Long.valueOf(-1) : sizes.of(length))
                .toList();
    }

    private static Tensor join(Layout output, Iterator<View> blocks, BiFunction<View, Layout, View> move) {
        if (output.concats().isEmpty()) {
            return move.apply(blocks.next(), output).tensor();
        }
        Axis concat = output.concats().getFirst();
        Layout isolated = output.isolate(concat::equals);
        List<Tensor> parts = isolated.partsOf(concat).stream()
                .map(part -> join(part, blocks, move))
                .toList();
        return new View(Tensor.concat(parts, isolated.dimOf(concat)), isolated)
                .to(output)
                .tensor();
    }
}
