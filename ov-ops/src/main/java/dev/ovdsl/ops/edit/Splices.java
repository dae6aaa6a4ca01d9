package dev.ovdsl.ops.edit;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Topology;
import dev.ovdsl.ops.pass.Substitution;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Replacements of values, noted one by one and carried out together, so that many edits cost one copy of the graph.
final class Splices {
    private final long start = Node.lastSerial();
    private final Map<Output, Splice> splices = new HashMap<>();
    private final Map<Output, Output> successors = new HashMap<>();

    /// A replacement holds for the users that existed by the serial `until`, apart from those that compute it.
    private record Splice(Output replacement, long until, Set<Node> exempt) {
        boolean holdsFor(@Nullable Node user) {
            return user == null || (user.serial() <= until && !exempt.contains(user));
        }
    }

    /// Whether `node` was made after editing began.
    boolean isNew(Node node) {
        return node.serial() > start;
    }

    /// Gives the users of `value`, which must be current, `replacement` instead.
    void add(Output value, Output replacement) {
        Output target = current(replacement);
        if (target != value) {
            long since = Math.max(start, value.node().serial());
            List<Node> computing = Topology.sort(List.of(target.node()), node -> node.serial() > since);
            splices.put(value, new Splice(target, Node.lastSerial(), Set.copyOf(computing)));
        }
    }

    /// Replaces an input for every user that is left, earlier replacements that are functions of it too.
    void retire(Output input, Output replacement) {
        Problem.require(replacement != input, "An input cannot be replaced by itself");
        successors.put(input, replacement);
    }

    /// What stands for `value` after all replacements so far.
    Output current(Output value) {
        return seenBy(null, value);
    }

    /// Copies what `roots` need with the replacements made, inferring it again.
    Substitution carryOut(List<Node> roots, Substitution aliases) {
        var copies = new Substitution();
        var started = new HashSet<Node>();
        var done = new HashSet<Node>();
        var pending = new ArrayDeque<>(roots);
        while (!pending.isEmpty()) {
            Node node = pending.getFirst();
            if (done.contains(node)) {
                pending.removeFirst();
            } else if (started.add(node)) {
                for (Output input : inputsOf(node, aliases)) {
                    if (!done.contains(input.node())) {
                        refuseCycle(started, input, node);
                        pending.addFirst(input.node());
                    }
                }
            } else {
                List<Output> inputs = copies.get(inputsOf(node, aliases));
                copies.put(node, node.withInputs(inputs).outputs());
                done.add(node);
            }
        }
        return copies;
    }

    private List<Output> inputsOf(Node node, Substitution aliases) {
        var inputs = new ArrayList<Output>(node.inputs().size());
        node.inputs().forEach(input -> inputs.add(seenBy(node, aliases.get(input))));
        return inputs;
    }

    private Output seenBy(@Nullable Node user, Output value) {
        Output seen = value;
        for (int steps = 0; steps <= splices.size() + successors.size(); steps++) {
            Splice splice = splices.get(seen);
            Output next = splice != null && splice.holdsFor(user) ? splice.replacement() : successors.get(seen);
            if (next == null) {
                return seen;
            }
            seen = next;
        }
        throw Problem.of("The edits replace %s by itself", value);
    }

    private static void refuseCycle(Set<Node> started, Output input, Node user) {
        if (started.contains(input.node())) {
            throw Problem.of(
                    "The edits make a cycle through %s and %s: a replacement cannot depend on a user of the value"
                            + " that it replaces",
                    input.node(), user);
        }
    }
}
