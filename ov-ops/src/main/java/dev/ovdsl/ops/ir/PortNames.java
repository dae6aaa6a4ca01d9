package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Output;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;

/// The tensor names to write, chosen so that the runtime shows each input and output under its own name. Intel's reader
/// renames a tensor whose name is taken, and merges the names of model ports that are one tensor.
final class PortNames {
    private final Map<Output, String> shown = new HashMap<>();
    private final Set<String> taken = new HashSet<>();

    /// For a body, whose ports go by position. Names there could reach the model's outputs when it is inlined.
    PortNames() {}

    /// For a model, in which `stored` gives the value that stands in the file for another.
    PortNames(Model model, UnaryOperator<Output> stored) {
        for (Model.Port input : model.inputs()) {
            shown.put(input.value(), input.name());
            taken.add(input.name());
        }
        var uses = new HashMap<Output, Integer>();
        model.outputs().forEach(output -> uses.merge(stored.apply(output.value()), 1, Integer::sum));
        for (Model.Port output : model.outputs()) {
            Output value = stored.apply(output.value());
            if (uses.getOrDefault(value, 0) == 1) {
                shown.putIfAbsent(value, output.name());
            }
            taken.add(output.name());
        }
    }

    /// Whether `value` itself carries this name of an output. If not, the output needs a tensor of its own.
    boolean shows(Output value, String name) {
        return name.equals(shown.get(value));
    }

    /// The names of `value`; to be asked once. A model port keeps other names only if they cannot be shown instead.
    List<String> claim(Output value) {
        String own = shown.get(value);
        List<String> others = value.node().metadata().output(value.index()).names();
        if (others.isEmpty()) {
            return own == null ? others : List.of(own);
        }
        var names = new ArrayList<>(own == null ? List.of() : List.of(own));
        for (String other : others) {
            if ((own == null || canFollow(own, other)) && taken.add(other)) {
                names.add(other);
            }
        }
        return names;
    }

    private static boolean canFollow(String own, String other) {
        return TensorNames.SHOWN_FIRST.compare(own, other) < 0
                && !(TensorNames.swallowsComma(own) && TensorNames.swallowsComma(other));
    }
}
