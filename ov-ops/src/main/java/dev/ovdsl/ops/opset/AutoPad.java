package dev.ovdsl.ops.opset;

/// Where the padding of a sliding window comes from.
public enum AutoPad {
    /// From `padsBegin` and `padsEnd`.
    EXPLICIT,
    /// Just enough for one result a stride; an odd element goes at the end.
    SAME_UPPER,
    /// Just enough for one result a stride; an odd element goes at the start.
    SAME_LOWER,
    /// There is none.
    VALID;

    /// Whether the padding is chosen to give one result a stride.
    public boolean isSame() {
        return this == SAME_UPPER || this == SAME_LOWER;
    }
}
