package dev.ovdsl.ops;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.LongBinaryOperator;
import org.junit.jupiter.api.Test;

class ShapeTest {
    @Test
    void readsAndWritesTheIrSpelling() {
        for (String text : List.of("", "...", "?,3,1..8", "2..,..8,0")) {
            assertThat(Shape.parse(text).toIr()).isEqualTo(text);
        }
        assertThat(Shape.parse(" [batch, tokens=1..512, -1] ")).hasToString("[batch, tokens=1..512, ?]");
        assertThat(Shape.of("batch", 784).toIr()).isEqualTo("?,784");
        for (String bad : List.of("-2", "8..1", "1,,2", "1.5", "2x")) {
            assertThatThrownBy(() -> Shape.parse(bad), bad).isInstanceOf(OvException.class);
        }
        assertThatThrownBy(() -> Shape.of("batch").toLongArray()).hasMessageContaining("[batch] is not known");
    }

    @Test
    void namesSurviveProductsAndBroadcasting() {
        Dim batch = Dim.named("batch");
        Dim merged = batch.times(Dim.named("tokens")).times(12);
        assertThat(merged).hasToString("12*batch*tokens");
        assertThat(merged.exactDiv(batch.times(12))).isEqualTo(Dim.named("tokens"));
        assertThat(Shape.of("batch", 1).broadcast(Shape.of("tokens"))).isEqualTo(Shape.of("batch", "tokens"));
        // Either of two different names may be 1.
        assertThat(Shape.of("a").broadcast(Shape.of("b"))).isEqualTo(Shape.ofRank(1));
        assertThat(Shape.of(2).broadcast(Shape.of("3..4"))).isNull();
    }

    @Test
    void boundsHoldEveryTrueResult() {
        Map<BinaryOperator<Dim>, LongBinaryOperator> operations = Map.of(
                Dim::plus,
                Long::sum,
                Dim::minus,
                (a, b) -> a - b,
                Dim::times,
                (a, b) -> a * b,
                Dim::atLeast,
                Math::max,
                Dim::atMost,
                Math::min,
                (a, _) -> a.floorDiv(3),
                (a, _) -> Math.floorDiv(a, 3),
                (a, _) -> a.ceilDiv(3),
                (a, _) -> Math.ceilDiv(a, 3));
        var random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            long x = random.nextInt(-20, 20);
            long y = random.nextInt(-20, 20);
            Dim a = around(x, random);
            Dim b = around(y, random);
            operations.forEach(
                    (onBounds, onNumbers) -> assertThat(onBounds.apply(a, b).canBe(onNumbers.applyAsLong(x, y)))
                            .as("%s and %s", a, b)
                            .isTrue());
        }
    }

    private static Dim around(long value, Random random) {
        return Dim.between(
                random.nextInt(5) == 0 ? Long.MIN_VALUE : value - random.nextInt(3),
                random.nextInt(5) == 0 ? Dim.UNBOUNDED : value + random.nextInt(3));
    }
}
