package dev.ovdsl.ops;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// An attribute of an op, as its record declares it, with the conversions from Java values and to and from the IR.
public final class Attribute {
    private final String name;
    private final Class<?> type;
    private final boolean list;
    private final @Nullable Object fallback;

    /// An attribute whose value is a `type`, or a list of them. `fallback` is its default in the IR's spelling, and
    /// null if it is required.
    public Attribute(String name, Class<?> type, boolean list, @Nullable String fallback) {
        this.name = name;
        this.type = type;
        this.list = list;
        this.fallback = fallback == null ? null : convert(fallback);
    }

    /// The name in the specification and in the IR.
    public String name() {
        return name;
    }

    /// The class of the value, or of each element of a list.
    public Class<?> type() {
        return type;
    }

    /// Whether the value is a list.
    public boolean isList() {
        return list;
    }

    /// The default value, or null if the attribute is required.
    public @Nullable Object fallback() {
        return fallback;
    }

    /// Whether the value is written in a layer's `<data>`. Others, such as bodies, have elements of their own.
    public boolean isPlain() {
        return Number.class.isAssignableFrom(type)
                || type.isEnum()
                || type == Boolean.class
                || type == String.class
                || type == Shape.class;
    }

    /// The value that the record holds for `given`: a Java value, its IR spelling, or null for the default.
    public Object valueOf(@Nullable Object given) {
        if (given != null) {
            return convert(given);
        }
        if (fallback == null) {
            throw Problem.of("the attribute %s is required", name);
        }
        return fallback;
    }

    /// The IR's spelling of a value.
    public static String spell(Object value) {
        return switch (value) {
            case List<?> elements -> {
                var text = new StringJoiner(",");
                elements.forEach(element -> text.add(spell(element)));
                yield text.toString();
            }
            case Double number when number.isNaN() -> "nan";
            case Double number when number.isInfinite() -> number > 0 ? "inf" : "-inf";
            case ElementType elementType -> elementType.irName();
            case IrSpelled spelled -> spelled.irName();
            case Enum<?> constant -> constant.name().toLowerCase(Locale.ROOT);
            case Shape shape -> shape.toIr();
            default -> value.toString();
        };
    }

    private Object convert(Object given) {
        if (!list) {
            return element(given);
        }
        var elements = new ArrayList<>();
        switch (given) {
            case String text when text.isBlank() -> {}
            case String text -> Arrays.stream(text.split(",", -1)).forEach(one -> elements.add(element(one.strip())));
            case Iterable<?> many -> many.forEach(one -> elements.add(element(one)));
            case Object array
            when array.getClass().isArray() -> {
                for (int i = 0; i < Array.getLength(array); i++) {
                    elements.add(element(Array.get(array, i)));
                }
            }
            default -> elements.add(element(given));
        }
        return List.copyOf(elements);
    }

    private Object element(@Nullable Object given) {
        if (given != null && type.isInstance(given)) {
            return given;
        }
        Object value = given == null ? null : AttributeSyntax.read(type, given);
        return Problem.orFail(value, "%s must be %s, not \"%s\"", name, AttributeSyntax.describe(type), given);
    }
}
