package dev.ovdsl.ops.opset;

import static dev.ovdsl.ops.opset.Operands.holding;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

class ValuesTest {
    private static final Map<String, LongBinaryOperator> RULES = Map.ofEntries(
            Map.entry("Add", Long::sum),
            Map.entry("Subtract", (a, b) -> a - b),
            Map.entry("Multiply", (a, b) -> a * b),
            Map.entry("Divide", (a, b) -> a / b),
            Map.entry("Mod", (a, b) -> a % b),
            Map.entry("FloorMod", Math::floorMod),
            Map.entry("Maximum", Math::max),
            Map.entry("Minimum", Math::min),
            Map.entry("Equal", (a, b) -> a == b ? 1 : 0),
            Map.entry("NotEqual", (a, b) -> a != b ? 1 : 0),
            Map.entry("Less", (a, b) -> a < b ? 1 : 0),
            Map.entry("LessEqual", (a, b) -> a <= b ? 1 : 0),
            Map.entry("Greater", (a, b) -> a > b ? 1 : 0),
            Map.entry("GreaterEqual", (a, b) -> a >= b ? 1 : 0));

    @Test
    void carriedValuesContainTheTrueResult() {
        var random = new Random(1);
        for (int round = 0; round < 400; round++) {
            long a = random.nextLong(-9, 20);
            long b = random.nextLong(1, 9) * (random.nextInt(4) == 0 ? -1 : 1);
            Output left = holding(around(a, random));
            Output right = holding(around(b, random));
            for (var op : RULES.entrySet()) {
                Output result =
                        Opset.call(op.getKey(), List.of(left, right), Map.of()).getFirst();
                Dim value = result.values().getFirst();
                assertThat(value.canBe(op.getValue().applyAsLong(a, b)))
                        .as("%s of %s and %s is %s", op.getKey(), left.values(), right.values(), value)
                        .isTrue();
                if (left.longs() != null && right.longs() != null && a * b >= 0) {
                    assertThat(value.isStatic())
                            .as("%s of %d and %d is known", op.getKey(), a, b)
                            .isTrue();
                }
            }
        }
    }

    private static Dim around(long value, Random random) {
        return switch (random.nextInt(6)) {
            case 0 -> Dim.ANY_VALUE;
            case 1 -> Dim.between(value - random.nextInt(4), Dim.UNBOUNDED);
            case 2, 3 -> Dim.between(value - random.nextInt(4), value + random.nextInt(4));
            default -> Dim.of(value);
        };
    }
}
