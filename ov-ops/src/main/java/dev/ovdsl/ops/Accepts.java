package dev.ovdsl.ops;

/// The element types that an input port takes.
///
/// The first six bind the op's type variable: all such ports must agree, and a literal at one of them takes the type
/// of a tensor at another. The last four stand alone.
public enum Accepts {
    /// Any type.
    T("any type"),
    /// Integers and floats.
    NUMERIC("a numeric type"),
    /// Floats. A whole-number literal with nothing to meet is f32.
    FLOAT("a floating-point type"),
    /// Integers.
    INTEGER("an integer type"),
    /// Integers and booleans.
    BITS("an integer or boolean type"),
    /// i32 or i64. A literal with nothing to meet is i64.
    I32_OR_I64("i32 or i64"),
    /// Any integer type, for axes, sizes and indices. A literal is i64.
    INDEX("an integer type"),
    /// Booleans or floats. A literal that is not boolean takes the type of the op's first input.
    MASK("boolean or a floating-point type"),
    /// Booleans.
    BOOLEAN("boolean"),
    /// Strings.
    STRING("string");

    private final String description;

    Accepts(String description) {
        this.description = description;
    }

    /// Whether a port of this kind takes `type`.
    public boolean test(ElementType type) {
        return switch (this) {
            case T -> true;
            case NUMERIC -> type.isNumeric();
            case FLOAT -> type.isFloat();
            case INTEGER, INDEX -> type.isInteger();
            case BITS -> type.isInteger() || type == ElementType.BOOLEAN;
            case I32_OR_I64 -> type == ElementType.I32 || type == ElementType.I64;
            case MASK -> type.isFloat() || type == ElementType.BOOLEAN;
            case BOOLEAN -> type == ElementType.BOOLEAN;
            case STRING -> type == ElementType.STRING;
        };
    }

    /// The type for a literal that meets no tensor and would otherwise be `usual`.
    public ElementType literalType(ElementType usual) {
        return switch (this) {
            case FLOAT -> ElementType.F32;
            case INDEX, I32_OR_I64 -> ElementType.I64;
            case BOOLEAN -> ElementType.BOOLEAN;
            default -> usual;
        };
    }

    String description() {
        return description;
    }
}
