package dev.ovdsl.dsl.flow;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I16;
import static dev.ovdsl.ops.ElementType.I32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.shape.ShapeOps.broadcast;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;
import static dev.ovdsl.ops.opset.shape.ShapeOps.transpose;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/// A graph full of what the passes act on. Its values stay small multiples of a half, so results are exact.
final class RandomGraph {
    private static final List<ElementType> TYPES = List.of(F32, I16, I32, I64);

    private final Random random;
    private final ModelBuilder graph = new ModelBuilder("random");
    private final List<Tensor> values = new ArrayList<>();
    private int names;

    private RandomGraph(long seed) {
        random = new Random(seed);
    }

    /// A model that no pass has touched, with the inputs `a`: [n, 2, 2] and `b`: [m, n].
    static Model of(long seed) {
        return new RandomGraph(seed).build();
    }

    private Model build() {
        values.add(Tensor.of(graph.input("a", F32, Shape.of("n", 2, 2))));
        values.add(Tensor.of(graph.input("b", F32, Shape.of("m", "n"))));
        for (int i = 0; i < 30; i++) {
            Tensor value = pick();
            int kind = random.nextInt(14);
            for (int times = random.nextInt(3); times >= 0; times--) {
                value = step(kind, value);
            }
            values.add(value);
        }
        for (int i = 0; i < 8; i++) {
            graph.output("y" + i, pick());
        }
        return graph.build();
    }

    private Tensor pick() {
        return values.get(random.nextInt(values.size() / 2, values.size()) - random.nextInt(2));
    }

    private Tensor step(int kind, Tensor x) {
        return switch (kind) {
            case 0 -> Tensor.of(transpose(x, permutation(x.rank())));
            case 1 -> Tensor.of(reshape(x, shapeOf(transpose(x, permutation(x.rank())))));
            case 2 -> random.nextBoolean() ? x.flatten() : x.reshape(x.size(0), -1);
            case 3 -> x.rank() > 3 ? x.flatten() : x.unsqueeze(random.nextInt(x.rank() + 1));
            case 4 -> x.rank() > 3 ? x.max(0) : Tensor.of(broadcast(x, concat(List.of(List.of(2L), shapeOf(x)), 0)));
            case 5 -> Tensor.of(concat(List.of(broadcast(x, shapeOf(x))), 0));
            case 6 -> Tensor.of(convert(convert(convert(x.output(), type()), type()), F32));
            case 7 -> x.add(random.nextInt(2) + 0.5).clamp(-8, 8);
            case 8 -> x.relu().sub(x.neg().relu().mul(2)).clamp(-8, 8);
            case 9 -> x.sub(sizeOf(pick()).cast(F32)).clamp(-8, 8);
            case 10 -> random.nextBoolean() ? x.copy() : x.named("name" + names++);
            case 11 -> x.add(pick().max()).clamp(-8, 8);
            case 12 ->
                Flow.ifElse(
                        pick().max().greater(3),
                        () -> step(7, x.copy()),
                        () -> x.sub(sizeOf(x).cast(F32)));
            default -> Flow.repeat(sizeOf(values.get(1)), x, (_, v) -> step(7, step(6, v)));
        };
    }

    private Tensor sizeOf(Tensor x) {
        Output sizes = shapeOf(x);
        return Tensor.of(sizes).gather(random.nextInt(x.rank()), 0);
    }

    private ElementType type() {
        return TYPES.get(random.nextInt(TYPES.size()));
    }

    private List<Integer> permutation(int rank) {
        var order = new ArrayList<>(IntStream.range(0, rank).boxed().toList());
        Collections.shuffle(order, random);
        return order;
    }
}
