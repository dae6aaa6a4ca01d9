package dev.ovdsl.dsl.einx.lower;

import dev.ovdsl.dsl.einx.solve.Layout;
import java.util.List;
import java.util.Map;

/// A call whose pattern is solved and checked: all that is left is to build its nodes.
///
/// @param operation the name, such as `dot`
/// @param options what the caller gave for the operation's options, such as `shift`
public record SolvedCall(String operation, List<View> inputs, List<Layout> outputs, Map<String, Object> options) {
    /// The first input.
    public View input() {
        return inputs.getFirst();
    }

    /// The first output, which only for `id` is not the only one.
    public Layout output() {
        return outputs.getFirst();
    }
}
