package dev.ovdsl.dsl.einx.solve;

/// Operations that read a pattern by the same rules.
public enum Family {
    /// `id`, the only one with concatenations and several outputs.
    ID(1, Integer.MAX_VALUE),
    /// Elementwise on any number of operands, such as `add`.
    ELEMENTWISE(1, Integer.MAX_VALUE),
    /// Elementwise on two operands, such as `subtract`.
    BINARY(2, 2),
    /// Elementwise on three operands: `where`.
    TERNARY(3, 3),
    /// `sum` and the like.
    REDUCE(1, 1),
    /// `dot`.
    DOT(2, Integer.MAX_VALUE),
    /// Those that keep the bracketed axes, such as `softmax`.
    PRESERVE(1, 1),
    /// Those that keep their one bracketed axis: `sort` and `argsort`.
    SORT(1, 1),
    /// `argmax` and `argmin`.
    FIND(1, 1),
    /// `get_at`.
    GET_AT(2, Integer.MAX_VALUE),
    /// `set_at`, `add_at` and `subtract_at`.
    UPDATE_AT(3, Integer.MAX_VALUE);

    private final int leastInputs;
    private final int mostInputs;

    Family(int leastInputs, int mostInputs) {
        this.leastInputs = leastInputs;
        this.mostInputs = mostInputs;
    }

    int leastInputs() {
        return leastInputs;
    }

    int mostInputs() {
        return mostInputs;
    }

    /// Whether the operation works on single elements, and so takes no brackets.
    public boolean isElementwise() {
        return this == ELEMENTWISE || this == BINARY || this == TERNARY;
    }

    /// Whether the input at `index`, of `count`, holds coordinates.
    public boolean isCoordinate(int index, int count) {
        return index > 0 && (this == GET_AT || (this == UPDATE_AT && index < count - 1));
    }

    boolean allowsBracketsInInput(int index, int count) {
        return this != ID && !isElementwise() && !(this == UPDATE_AT && index == count - 1);
    }

    boolean allowsBracketsInOutput() {
        return this == FIND || keepsBrackets();
    }

    boolean keepsBrackets() {
        return this == PRESERVE || this == SORT || this == UPDATE_AT;
    }
}
