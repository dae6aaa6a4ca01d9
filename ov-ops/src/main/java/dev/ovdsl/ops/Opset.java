package dev.ovdsl.ops;

import dev.ovdsl.ops.OpLibrary.Listing;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// Every op on the class path, by name: OpenVINO's and the user's own.
public final class Opset {
    private static final Map<String, Entry> BY_NAME = new HashMap<>();
    private static final Map<String, List<Entry>> BY_IR_TYPE = new HashMap<>();

    private record Entry(OpLibrary library, int index, Listing listing) {}

    static {
        for (OpLibrary library : ServiceLoader.load(OpLibrary.class, Opset.class.getClassLoader())) {
            int index = 0;
            for (Listing listing : library.listings()) {
                var entry = new Entry(library, index++, listing);
                BY_IR_TYPE
                        .computeIfAbsent(listing.irType().toLowerCase(Locale.ROOT), _ -> new ArrayList<>())
                        .add(entry);
                if (!listing.legacy()) {
                    // A user's op cannot take the name of one of OpenVINO's, whatever the order of the class path.
                    BY_NAME.merge(listing.name(), entry, (old, next) -> opset(old) >= opset(next) ? old : next);
                }
            }
        }
    }

    private Opset() {}

    /// Calls an op by the specification's name, through the same decorators as its typed factory.
    ///
    /// @param args the inputs, in order: operands or literals
    /// @param named attributes and inputs by the specification's names, and `name` for the node. An enum, a type or
    ///     a shape may be given in its IR spelling
    /// @return the node's outputs
    public static List<Output> call(String op, List<?> args, Map<String, ?> named) {
        Entry entry = entry(op);
        Problem.require(args != null && named != null, "%s: the arguments are null; pass an empty list or map", op);
        return entry.library().call(entry.index(), args, named);
    }

    /// The names that [#call] takes, sorted.
    public static Set<String> names() {
        return Collections.unmodifiableSet(new TreeSet<>(BY_NAME.keySet()));
    }

    /// The description of the op with this name.
    public static OpType type(String op) {
        Entry entry = entry(op);
        return entry.library().type(entry.index());
    }

    /// The op that a layer of this `type` and `version` means, or null. As in Intel's reader, letter case is ignored,
    /// and an opset holds the newest form introduced up to it.
    public static @Nullable OpType forLayer(String irType, String version) {
        Entry best = null;
        int bestOpset = 0;
        int wanted = opset(version);
        for (Entry entry : BY_IR_TYPE.getOrDefault(irType.toLowerCase(Locale.ROOT), List.of())) {
            for (String known : entry.listing().versions()) {
                if (known.equals(version)) {
                    return entry.library().type(entry.index());
                }
                if (opset(known) > bestOpset && opset(known) <= wanted) {
                    best = entry;
                    bestOpset = opset(known);
                }
            }
        }
        return best == null ? null : best.library().type(best.index());
    }

    /// The number in a version such as `opset8`; 0 for any other version, such as an extension's.
    public static int opset(String version) {
        return version.matches("opset[0-9]{1,3}") ? Integer.parseInt(version.substring("opset".length())) : 0;
    }

    private static int opset(Entry entry) {
        return opset(entry.listing().versions().getFirst());
    }

    private static Entry entry(String op) {
        Entry entry = BY_NAME.get(op);
        if (entry == null) {
            throw new OvException(
                    "There is no op \"" + op + "\"." + Suggestions.didYouMean(String.valueOf(op), names()));
        }
        return entry;
    }
}
