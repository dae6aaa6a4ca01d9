package dev.ovdsl.dsl.differential;

import static dev.ovdsl.dsl.differential.Step.Accuracy.EXACT;
import static dev.ovdsl.dsl.differential.Value.splice;
import static dev.ovdsl.dsl.differential.Value.with;
import static dev.ovdsl.ops.ElementType.I64;

import com.google.common.primitives.Ints;
import dev.ovdsl.dsl.Promotion;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.differential.Value.Undefined;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** The calls that rearrange, join and create tensors. */
final class ShapeSteps {
    private ShapeSteps() {}

    static Step any(Generator random, Value x) {
        int[] dims = x.dims();
        int place = random.below(x.rank() + 1);
        int[] wider = splice(dims, 0, 0, random.dims(1));
        return switch (random.below(24)) {
            case 0 -> reshaping("flatten()", Tensor::flatten, Value.size(dims));
            case 1 -> reshaping("unsqueeze(" + place + ")", t -> t.unsqueeze(place), splice(dims, place, 0, 1));
            case 2 -> Step.of("T()", EXACT, Tensor::T, v -> v.pick(reversed(dims), ShapeSteps::reversed));
            case 3 ->
                reshaping("reshape(reversed sizes)", t -> t.reshape(t.sizes().get("::-1")), reversed(dims));
            case 4 ->
                Step.of(
                        "broadcastTo(" + wider[0] + ", sizes())",
                        EXACT,
                        t -> t.broadcastTo(wider[0], t.sizes()),
                        v -> v.pick(wider, i -> i));
            case 5 ->
                Step.of(
                        "stackedWith(%s, " + place + ")",
                        EXACT,
                        random.leaf(random.typeNear(x), dims),
                        (a, b) -> Tensor.stack(List.of(a, b), place),
                        (a, b) -> join(
                                a.reshape(splice(dims, place, 0, 1)), b.reshape(splice(dims, place, 0, 1)), place));
            case 6 -> Step.of("onesLike()", EXACT, t -> Tensor.ones(t.type(), t.sizes()), v -> v.map(v.type(), _ -> 1));
            case 7, 8 -> transpose(random.permutation(x.rank()));
            case 9, 10 -> regroup(random, dims);
            case 11 -> stretch(dims);
            default -> alongAxis(random, x, random.below(x.rank()));
        };
    }

    private static Step transpose(int[] order) {
        UnaryOperator<int[]> moved =
                i -> Arrays.stream(order).map(axis -> i[axis]).toArray();
        UnaryOperator<int[]> back = i -> IntStream.range(0, order.length)
                .map(axis -> i[Ints.indexOf(order, axis)])
                .toArray();
        return Step.of(
                "transpose(" + Arrays.toString(order) + ")",
                EXACT,
                t -> t.transpose(order),
                v -> v.pick(moved.apply(v.dims()), back));
    }

    /** A reshape to literal sizes: the same ones and a 1 in any order, two of them merged, and perhaps one left open. */
    private static Step regroup(Generator random, int[] dims) {
        int[] pool = splice(dims, 0, 0, 1, 1);
        int[] sizes =
                Arrays.stream(random.permutation(pool.length)).map(i -> pool[i]).toArray();
        for (int merges = 1 + random.below(2); merges > 0 && sizes.length > 1; merges--) {
            sizes = splice(sizes, 0, 2, sizes[0] * sizes[1]);
        }
        boolean open = Value.size(sizes) > 0 && random.chance(0.5);
        int[] given = open ? with(sizes, random.below(sizes.length), -1) : sizes;
        return reshaping("reshape(" + Arrays.toString(given) + ")", t -> t.reshape((Object) given), sizes);
    }

    private static Step stretch(int[] dims) {
        int[] sizes = Arrays.stream(dims).map(size -> size == 1 ? 3 : size).toArray();
        return Step.of(
                "broadcastTo(" + Arrays.toString(sizes) + ")",
                EXACT,
                t -> t.broadcastTo((Object) sizes),
                v -> v.pick(sizes, i -> i));
    }

    private static Step alongAxis(Generator random, Value x, int axis) {
        int given = random.spelled(axis, x.rank());
        int[] dims = x.dims();
        int size = dims[axis];
        int other = random.below(x.rank());
        int count = random.below(3);
        UnaryOperator<int[]> swap = i -> with(with(i, axis, i[other]), other, i[axis]);
        return switch (random.below(14)) {
            case 0 ->
                Step.of(
                        "swapAxes(" + axis + ", " + other + ")",
                        EXACT,
                        t -> t.swapAxes(axis, other),
                        v -> v.pick(swap.apply(dims), swap));
            case 1 -> {
                Undefined.unless(size == 1);
                yield reshaping("squeeze(" + axis + ")", t -> t.squeeze(axis), splice(dims, axis, 1));
            }
            case 2 -> {
                int merged = Value.size(Arrays.copyOfRange(dims, axis, dims.length));
                int[] flat = splice(dims, axis, dims.length - axis, merged);
                yield reshaping("flatten(" + axis + ", -1)", t -> t.flatten(axis, -1), flat);
            }
            case 3, 7 ->
                Step.of(
                        "append(%s, " + given + ")",
                        EXACT,
                        random.chance(0.4)
                                ? random.earlier()
                                : random.leaf(random.typeNear(x), with(dims, axis, count)),
                        (a, b) -> a.append(b, given),
                        (a, b) -> join(a, b, axis));
            case 4 -> {
                int[] repeats = IntStream.range(0, x.rank())
                        .map(one -> one == axis ? count : 1)
                        .toArray();
                yield Step.of(
                        "tile(" + Arrays.toString(repeats) + ")",
                        EXACT,
                        t -> t.tile((Object) repeats),
                        v -> v.pick(with(dims, axis, size * count), i -> with(i, axis, i[axis] % size)));
            }
            case 5 -> split(axis, size, random.below(size + 1));
            case 6 ->
                Step.of(
                        "rangeOfSize(" + axis + ")",
                        EXACT,
                        t -> Tensor.range(t.size(axis)),
                        _ -> Value.of(I64, new int[] {size}, i -> i[0]));
            case 8 ->
                Step.of("size(" + given + ")", EXACT, t -> t.size(given), _ -> Value.of(I64, new int[0], _ -> size));
            case 9 -> shuffle(axis, given, size, random.permutation(2 + random.below(2)));
            default -> pad(random, x, axis, count);
        };
    }

    private static Step split(int axis, int size, int first) {
        boolean halves = first * 2 == size;
        return Step.of(
                "split(" + (halves ? "2" : "[" + first + ", -1]") + ", " + axis + ").getLast()",
                EXACT,
                t -> (halves ? t.split(2, axis) : t.split(List.of(first, -1), axis)).getLast(),
                v -> v.pick(with(v.dims(), axis, size - first), i -> with(i, axis, i[axis] + first)));
    }

    private static Step shuffle(int axis, int given, int size, int[] order) {
        Undefined.unless(size % order.length == 0);
        int length = size / order.length;
        return Step.of(
                "partsInOrder(" + Arrays.toString(order) + ", " + given + ")",
                EXACT,
                t -> Tensor.concat(
                        Arrays.stream(order)
                                .mapToObj(t.split(order.length, given)::get)
                                .toList(),
                        given),
                v -> v.pick(v.dims(), i -> with(i, axis, order[i[axis] / length] * length + i[axis] % length)));
    }

    private static Step pad(Generator random, Value x, int axis, int before) {
        int size = x.dims()[axis];
        int after = random.below(3) - Math.min(size, 1);
        return Step.of(
                "pad(" + axis + ", " + before + ", " + after + ", %s)",
                EXACT,
                random.leaf(x.type(), new int[0]),
                (t, filling) -> t.pad(axis, before, after, filling),
                (v, filling) -> Value.of(v.type(), with(v.dims(), axis, before + size + after), i -> {
                    int source = i[axis] - before;
                    return source < 0 || source >= size ? filling.at() : v.at(with(i, axis, source));
                }));
    }

    private static Step reshaping(String text, UnaryOperator<Tensor> onTensor, int... dims) {
        return Step.of(text, EXACT, onTensor, x -> x.reshape(dims));
    }

    private static Value join(Value a, Value b, int axis) {
        Undefined.unless(a.rank() == b.rank() && Arrays.equals(with(a.dims(), axis, 0), with(b.dims(), axis, 0)));
        int size = a.dims()[axis];
        return Value.of(
                Promotion.of(a.type(), b.type()),
                with(a.dims(), axis, size + b.dims()[axis]),
                i -> i[axis] < size ? a.at(i) : b.at(with(i, axis, i[axis] - size)));
    }

    private static int[] reversed(int[] values) {
        return IntStream.range(0, values.length)
                .map(i -> values[values.length - 1 - i])
                .toArray();
    }
}
