package dev.ovdsl.dsl.einx.solve;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.AXIS_SIZE;
import static dev.ovdsl.dsl.einx.parse.Fault.Kind.RANK;

import com.google.common.primitives.Ints;
import com.google.common.primitives.Longs;
import dev.ovdsl.dsl.einx.parse.Span;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// What the caller says of an axis: one size or, for an axis under ellipses, a list of them.
///
/// @param lengths the length of each level of lists; empty for one size
/// @param sizes the sizes in row-major order
record GivenSize(List<Integer> lengths, List<Size> sizes) {
    static GivenSize of(String name, @Nullable Object value, Supplier<List<Span>> uses) {
        return new Reader(name, uses).read(value, 0);
    }

    /// The size of one repeat. Lists stand for the innermost ellipses.
    Size at(List<Integer> repeat) {
        int index = 0;
        for (int level = 0; level < lengths.size(); level++) {
            index = index * lengths.get(level) + repeat.get(repeat.size() - lengths.size() + level);
        }
        return sizes.get(index);
    }

    private record Reader(String name, Supplier<List<Span>> uses) {
        GivenSize read(@Nullable Object value, int depth) {
            return switch (value) {
                case List<?> list when depth < Shape.MAX_RANK -> stack(list, depth);
                case Object[] array -> read(Arrays.asList(array), depth);
                case long[] array -> read(Longs.asList(array), depth);
                case int[] array -> read(Ints.asList(array), depth);
                case Shape shape when shape.hasRank() -> read(shape.dims(), depth);
                case null, default -> new GivenSize(List.of(), List.of(single(value)));
            };
        }

        private GivenSize stack(List<?> list, int depth) {
            var lengths = new ArrayList<>(List.of(list.size()));
            var sizes = new ArrayList<Size>();
            for (int i = 0; i < list.size(); i++) {
                GivenSize row = read(list.get(i), depth + 1);
                if (i == 0) {
                    lengths.addAll(row.lengths);
                } else if (!row.lengths.equals(lengths.subList(1, lengths.size()))) {
                    throw RANK.at(uses.get(), "the lists of sizes for \"" + name + "\" differ in length");
                }
                sizes.addAll(row.sizes);
                if (sizes.size() > Ellipses.MAX_ITEMS) {
                    throw RANK.at(uses.get(), "\"" + name + "\" stands for more than " + Ellipses.MAX_ITEMS + " axes");
                }
            }
            return new GivenSize(lengths, sizes);
        }

        private Size single(@Nullable Object value) {
            Size size = switch (value) {
                case Number number
                when number.doubleValue() == (double) number.longValue() -> Size.of(number.longValue());
                case Dim dim -> new Size(dim, null);
                case Operand scalar
                when scalar.type().isInteger() && scalar.shape().elements().is(1) -> {
                    List<Dim> values = scalar.output().values();
                    yield new Size(values == null ? Dim.UNKNOWN : values.getFirst(), new Size.Given(scalar));
                }
                case null, default -> null;
            };
            if (size == null || size.dim().max() < 0) {
                throw AXIS_SIZE.at(
                        uses.get(),
                        "the size of \"%s\" is %s; give a whole number from 0, an integer scalar tensor or a list of these"
                                .formatted(name, value));
            }
            return new Size(size.dim().atLeast(0), size.source());
        }
    }
}
