package dev.ovdsl.ops.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ovdsl.ops.OvException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.RandomAccess;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class MultimethodTest {
    private static Multimethod.Builder<String> builder() {
        return Multimethod.builder("f");
    }

    @Test
    void theMostSpecificWinsInAnyOrder() {
        List<Class<?>> types =
                new ArrayList<>(List.of(Object.class, Number.class, int.class, CharSequence.class, String.class));
        var random = new Random(1);
        for (int round = 0; round < 30; round++) {
            Collections.shuffle(types, random);
            var builder = builder();
            types.forEach(type -> builder.on(type, _ -> type.getSimpleName()));
            Multimethod<String> f = builder.build();
            assertThat(Stream.of(1, 2.5, "a", new StringBuilder(), List.of()).map(value -> f.call(List.of(value))))
                    .containsExactly("int", "Number", "String", "CharSequence", "Object");
        }
    }

    @Test
    void aUnionCountsByTheMemberThatMatches() {
        var f = builder()
                .on(List.of(Param.of("x", Integer.class, String.class)), _ -> "union")
                .on(Number.class, _ -> "number")
                .on(String.class, _ -> "string")
                .build();
        assertThat(Stream.of(1, 2L, "a").map(value -> f.call(List.of(value))))
                .containsExactly("union", "number", "string");
    }

    @Test
    void bindsPositionalNamedOptionalAndRestArguments() {
        var f = builder()
                .on(
                        List.of(
                                Param.of("a", int.class),
                                Param.of("b", String.class).orElse("-")),
                        given -> given.get("a") + given.get("b", String.class))
                .on(
                        List.of(Param.of("words", String.class).rest(), Param.of("glue", Character.class)),
                        given -> given.get("words") + "" + given.get("glue"))
                .build();
        assertThat(f.call(List.of(1))).isEqualTo("1-");
        assertThat(f.call(Arrays.asList(1, null))).isEqualTo("1-");
        assertThat(f.call(List.of(1), Map.of("b", "x"))).isEqualTo("1x");
        assertThat(f.call(List.of(), Map.of("b", "y", "a", 2))).isEqualTo("2y");
        assertThat(f.call(List.of("p", "q"), Map.of("glue", '+'))).isEqualTo("[p, q]+");
    }

    @Test
    void anExactArityBeatsDefaults() {
        var f = builder()
                .on(List.of(Param.of("a", int.class), Param.of("b", int.class).orElse(0)), _ -> "two")
                .on(int.class, _ -> "one")
                .build();
        assertThat(List.of(f.call(List.of(1)), f.call(List.of(1, 2)))).containsExactly("one", "two");
    }

    @Test
    void refusesDuplicatesAndAmbiguitiesWhenBuilt() {
        assertThatThrownBy(() -> builder().on(int.class, _ -> "").on(Integer.class, _ -> ""))
                .hasMessageContaining("duplicates");
        var crossed =
                builder().on(Number.class, Integer.class, (_, _) -> "").on(Integer.class, Number.class, (_, _) -> "");
        assertThatThrownBy(crossed::build)
                .isInstanceOf(DispatchException.class)
                .hasMessageContaining("(Integer, Integer) is ambiguous");
        assertThat(crossed.on(Integer.class, Integer.class, (_, _) -> "both")
                        .build()
                        .call(List.of(1, 2)))
                .isEqualTo("both");
    }

    @Test
    void refusesAClassThatJoinsTwoInterfacesWhenItComes() {
        var f = builder()
                .on(Serializable.class, _ -> "s")
                .on(RandomAccess.class, _ -> "r")
                .build();
        assertThat(f.call(List.of("text"))).isEqualTo("s");
        assertThatThrownBy(() -> f.call(List.of(new ArrayList<>()))).hasMessageContaining("ambiguous");
    }

    @Test
    void aMissListsEachCandidateWithItsReason() {
        var f = builder()
                .on(String.class, _ -> "")
                .on(int.class, int.class, (_, _) -> "")
                .build();
        assertThatThrownBy(() -> f.call(List.of(1)))
                .isInstanceOf(OvException.class)
                .hasMessage("""
                f: no overload takes (Integer)
                  f(value: String): value cannot be of type Integer
                  f(a: Integer, b: Integer): b is missing""");
        assertThatThrownBy(() -> f.call(List.of(), Map.of("valeu", "")))
                .hasMessageContaining("Did you mean \"value\"?");
        assertThatThrownBy(() -> f.call(List.of("a"), Map.of("value", "b")))
                .hasMessageContaining("value is given twice");
    }

    @Test
    void isSharedBetweenThreads() {
        var f = builder()
                .on(Number.class, _ -> "n")
                .on(String.class, text -> text)
                .build();
        assertThat(IntStream.range(0, 20_000)
                        .parallel()
                        .allMatch(i -> i % 2 == 0
                                ? f.call(List.of(i)).equals("n")
                                : f.call(List.of("s" + i)).equals("s" + i)))
                .isTrue();
    }
}
