package dev.ovdsl.ops.call;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import org.jspecify.annotations.Nullable;

/// The Constant nodes of recently used numbers. A graph uses the same few again and again, and sharing them at once
/// spares `build()` from rebuilding all that follows each repeat.
final class SharedNumbers {
    /// Threads may race: an entry is immutable, and a lost one is only made again.
    private static final @Nullable Entry[] RECENT = new Entry[256];

    private record Entry(Number number, ElementType type, Output constant) {}

    private SharedNumbers() {}

    static Output constant(Number number, ElementType type) {
        int place = ((number.hashCode() * 31 + type.ordinal()) * 0x9e3779b9) >>> 24;
        Entry entry = RECENT[place];
        if (entry == null || entry.type != type || !entry.number.equals(number)) {
            // In no scope, so that its name does not depend on who used the number first.
            entry = new Entry(number, type, Scope.atRoot(() -> Constant.of(Literals.toArray(number, type))));
            RECENT[place] = entry;
        }
        return entry.constant;
    }
}
