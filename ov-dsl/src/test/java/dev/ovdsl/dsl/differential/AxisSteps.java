package dev.ovdsl.dsl.differential;

import static dev.ovdsl.dsl.differential.Step.Accuracy.APPROXIMATE;
import static dev.ovdsl.dsl.differential.Step.Accuracy.EXACT;
import static dev.ovdsl.dsl.differential.Step.Accuracy.ROUNDED;
import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;

import dev.ovdsl.dsl.Promotion;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.TensorReductions;
import dev.ovdsl.dsl.differential.Step.Accuracy;
import dev.ovdsl.dsl.differential.Value.Undefined;
import dev.ovdsl.ops.ElementType;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/** Reductions, and the other calls that work along axes. */
final class AxisSteps {
    private record Fold(
            String name,
            Accuracy accuracy,
            BiFunction<TensorReductions, int[], Tensor> onTensor,
            UnaryOperator<ElementType> type,
            ToDoubleBiFunction<ElementType, double[]> inJava) {}

    private static final List<Fold> FOLDS = List.of(
            new Fold("sum", ROUNDED, TensorReductions::sum, AxisSteps::widened, AxisSteps::sum),
            new Fold("prod", ROUNDED, TensorReductions::prod, AxisSteps::widened, AxisSteps::product),
            statistic("mean", TensorReductions::mean, AxisSteps::mean),
            statistic("variance", TensorReductions::variance, AxisSteps::variance),
            statistic("std", TensorReductions::std, x -> Math.sqrt(variance(x))),
            statistic("logSumExp", TensorReductions::logSumExp, AxisSteps::logSumExp),
            new Fold("max", EXACT, TensorReductions::max, type -> type, (_, x) -> x[extreme(x, 1)]),
            new Fold("min", EXACT, TensorReductions::min, type -> type, (_, x) -> x[extreme(x, -1)]),
            new Fold("argMax", EXACT, TensorReductions::argMax, _ -> I64, (_, x) -> extreme(x, 1)),
            new Fold("argMin", EXACT, TensorReductions::argMin, _ -> I64, (_, x) -> extreme(x, -1)),
            new Fold("any", EXACT, TensorReductions::any, _ -> BOOLEAN, (_, x) -> zeros(x) < x.length ? 1 : 0),
            new Fold("all", EXACT, TensorReductions::all, _ -> BOOLEAN, (_, x) -> zeros(x) == 0 ? 1 : 0));

    private AxisSteps() {}

    static Step any(Generator random, Value x) {
        if (random.chance(0.55)) {
            return reduction(random, x);
        }
        int axis = random.below(x.rank());
        int k = random.below(x.dims()[axis] + 1);
        int given = random.spelled(axis, x.rank());
        return switch (random.below(11)) {
            case 0 -> smooth("softmax(" + given + ")", axis, t -> t.softmax(given), AxisSteps::softmax);
            case 1 -> smooth("logSoftmax(" + given + ")", axis, t -> t.logSoftmax(given), AxisSteps::logSoftmax);
            case 2 -> Step.of("cumSum(" + given + ")", ROUNDED, t -> t.cumSum(given), v -> cumSum(v, axis));
            case 3 -> ranking("sort(" + given + ")", t -> t.sort(given), axis, -1, true);
            case 4 -> ranking("argSort(" + given + ")", t -> t.argSort(given), axis, -1, false);
            case 5 ->
                ranking(
                        "topK(" + k + ", " + axis + ").values()",
                        t -> t.topK(k, axis).values(),
                        axis,
                        k,
                        true);
            case 6 ->
                ranking(
                        "topK(" + k + ", " + axis + ").indices()",
                        t -> t.topK(k, axis).indices(),
                        axis,
                        k,
                        false);
            default -> matmul(random, x);
        };
    }

    private static Step reduction(Generator random, Value x) {
        Fold fold = random.oneOf(FOLDS);
        int[] given =
                IntStream.range(0, x.rank()).filter(_ -> random.chance(0.5)).toArray();
        int[] axes = given.length == 0 ? IntStream.range(0, x.rank()).toArray() : given;
        boolean keep = random.chance(0.3);
        return Step.of(
                (keep ? "keepDims()." : "") + fold.name + "(" + Arrays.toString(given) + ")",
                fold.accuracy,
                t -> fold.onTensor.apply(keep ? t.keepDims() : t, given),
                v -> reduce(fold, v, axes, keep));
    }

    private static Value reduce(Fold fold, Value x, int[] axes, boolean keep) {
        int[] kept = x.dims().clone();
        int[] dropped = x.dims();
        int[] inner = new int[x.rank()];
        Arrays.fill(inner, 1);
        for (int axis : Arrays.stream(axes).boxed().toList().reversed()) {
            kept[axis] = 1;
            inner[axis] = x.dims()[axis];
            dropped = Value.splice(dropped, axis, 1);
        }
        Undefined.unless(Value.size(inner) > 0 || fold.accuracy != EXACT || fold.type.apply(I32) == BOOLEAN);
        ElementType type = fold.type.apply(x.type());
        Value result = Value.of(type, kept, outer -> {
            Value part = x.pick(
                    inner,
                    i -> IntStream.range(0, i.length).map(a -> i[a] + outer[a]).toArray());
            // Statistics take integers as they are.
            boolean cast = type.isFloat() && fold.name.equals("logSumExp");
            double folded = fold.inJava.applyAsDouble(type, (cast ? part.cast(type) : part).data());
            return type.isFloat() ? BinarySteps.inRange(type, folded) : folded;
        });
        return keep ? result : result.reshape(dropped);
    }

    private static Step matmul(Generator random, Value x) {
        int inner = x.dims()[x.rank() - 1];
        int[] batch = random.dims(random.chance(0.3) ? 1 + random.below(2) : 0);
        int outer = random.dims(1)[0];
        boolean onLeft = random.chance(0.25);
        int rows = x.dims()[Math.max(x.rank() - 2, 0)];
        int[] matrix = onLeft ? new int[] {outer, rows} : new int[] {inner, outer};
        int[] dims = random.chance(0.3) ? new int[] {onLeft ? rows : inner} : Value.splice(matrix, 0, 0, batch);
        Term other = random.chance(0.1) ? random.earlier() : random.leaf(random.typeNear(x), dims);
        return onLeft
                ? Step.of("asRightOf(%s.matmul(_))", ROUNDED, other, (b, a) -> a.matmul(b), (b, a) -> matmul(a, b))
                : Step.of("matmul(%s)", ROUNDED, other, Tensor::matmul, AxisSteps::matmul);
    }

    private static Value matmul(Value a, Value b) {
        Undefined.unless(a.rank() > 0 && b.rank() > 0);
        Undefined.unless(a.dims()[a.rank() - 1] == b.dims()[Math.max(b.rank() - 2, 0)]);
        Value terms = b.rank() == 1
                ? BinarySteps.product(a, b)
                : BinarySteps.product(withAxis(a, a.rank()), a.rank() == 1 ? b : withAxis(b, b.rank() - 2));
        int inner = terms.rank() - (b.rank() == 1 ? 1 : 2);
        return reduce(FOLDS.getFirst(), terms, new int[] {inner}, false).cast(terms.type());
    }

    private static Value withAxis(Value x, int place) {
        return x.reshape(Value.splice(x.dims(), place, 0, 1));
    }

    private static Step smooth(String text, int axis, UnaryOperator<Tensor> onTensor, UnaryOperator<double[]> inJava) {
        return Step.of(text, APPROXIMATE, onTensor, given -> {
            Value x = given.cast(Promotion.fractional(given.type()));
            return Value.of(
                    x.type(), x.dims(), i -> BinarySteps.inRange(x.type(), inJava.apply(x.line(i, axis))[i[axis]]));
        });
    }

    /** The {@code k} largest; or, for -1, all in ascending order. */
    private static Step ranking(String text, UnaryOperator<Tensor> onTensor, int axis, int k, boolean values) {
        return Step.of(text, EXACT, onTensor, x -> {
            int[] dims = k < 0 ? x.dims() : Value.with(x.dims(), axis, k);
            return Value.of(values ? x.type() : I64, dims, index -> {
                double[] line = x.line(index, axis);
                Comparator<Integer> order = Comparator.comparingDouble(i -> line[i] + 0.0);
                int place = IntStream.range(0, line.length)
                        .boxed()
                        .sorted(k < 0 ? order : order.reversed())
                        .toList()
                        .get(index[axis]);
                return values ? line[place] : place;
            });
        });
    }

    private static Fold statistic(
            String name, BiFunction<TensorReductions, int[], Tensor> onTensor, ToDoubleFunction<double[]> inJava) {
        return new Fold(name, APPROXIMATE, onTensor, Promotion::fractional, (_, x) -> inJava.applyAsDouble(x));
    }

    private static ElementType widened(ElementType type) {
        return type.isFloat() || type.bits() >= Integer.SIZE ? type : I32;
    }

    private static Value cumSum(Value x, int axis) {
        ElementType type = widened(x.type());
        return Value.of(type, x.dims(), i -> sum(type, Arrays.copyOf(x.line(i, axis), i[axis] + 1)));
    }

    private static double sum(ElementType type, double[] x) {
        if (type.isFloat()) {
            BinarySteps.inRange(type, finite(x).map(Math::abs).sum());
        }
        return Arrays.stream(x).reduce(0, Double::sum);
    }

    private static double product(ElementType type, double[] x) {
        if (type.isFloat()) {
            Undefined.unless(finite(x)
                            .filter(one -> one != 0)
                            .map(one -> Math.abs(Math.log(Math.abs(one))))
                            .sum()
                    < 80);
        }
        return Arrays.stream(x).reduce(1, (a, b) -> type == I32 ? (int) a * (int) b : a * b);
    }

    private static double mean(double[] x) {
        return sum(ElementType.F32, x) / x.length;
    }

    private static double variance(double[] x) {
        double mean = mean(x);
        return mean(Arrays.stream(x).map(one -> (one - mean) * (one - mean)).toArray());
    }

    private static double logSumExp(double[] x) {
        double shift = finite(x).max().orElse(0);
        return shift
                + Math.log(Arrays.stream(x).map(one -> Math.exp(one - shift)).reduce(0, Double::sum));
    }

    private static double[] logSoftmax(double[] x) {
        double peak = x[extreme(x, 1)];
        double[] shifted = Arrays.stream(x).map(one -> one - peak).toArray();
        double total = logSumExp(shifted);
        return Arrays.stream(shifted).map(one -> one - total).toArray();
    }

    private static double[] softmax(double[] x) {
        return Arrays.stream(logSoftmax(x))
                .map(one -> one < -60 ? 0 : Math.exp(one))
                .toArray();
    }

    /** The place of the first NaN, or else of the first largest element times {@code sign}. */
    private static int extreme(double[] x, int sign) {
        Function<Integer, Double> key = i -> sign * x[i] + 0.0;
        return IntStream.range(0, x.length)
                .boxed()
                .max(Comparator.comparing(key))
                .orElseThrow();
    }

    private static long zeros(double[] x) {
        return Arrays.stream(x).filter(one -> one == 0).count();
    }

    private static DoubleStream finite(double[] x) {
        return Arrays.stream(x).filter(Double::isFinite);
    }
}
