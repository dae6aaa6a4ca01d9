package dev.ovdsl.ops.define;

import org.jspecify.annotations.Nullable;

/// The optional arguments of a typed factory, set in its trailing lambda. Each op adds its own to the name.
///
/// @param <O> the op's own options, so that calls chain
public abstract class Options<O extends Options<O>> {
    final @Nullable Object[] slots;

    @Nullable
    String name;

    /// Options that fill in `slots`.
    protected Options(@Nullable Object[] slots) {
        this.slots = slots;
    }

    /// Names the node within the current scope.
    public final O name(String nodeName) {
        this.name = nodeName;
        return self();
    }

    /// Sets one slot.
    protected final O set(int slot, Object value) {
        slots[slot] = value;
        return self();
    }

    @SuppressWarnings("unchecked") // O is the class itself, by its bound.
    private O self() {
        return (O) this;
    }

    /// The options of an op that has none but the name.
    public static final class NameOnly extends Options<NameOnly> {
        /// Options for a call with these slots.
        public NameOnly(@Nullable Object[] slots) {
            super(slots);
        }
    }
}
