package dev.ovdsl.ops.call;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpException;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// Wrappers that give a [Factory] naming and literals. They wrap every op's factory, and compose.
///
///     Factory distance = binary(call -> List.of(abs(subtract(call.input(0), call.input(1)))));
///     distance.make(Call.of(x, 0.5).named("distance"));
public final class Decorators {
    private Decorators() {}

    /// Gives the call's name, if it has one, to the node of the factory's first result and to any error.
    public static Factory nameable(Factory factory) {
        return call -> {
            String name = call.name();
            if (name == null) {
                return factory.make(call);
            }
            long before = Node.lastSerial();
            try {
                return name(factory.make(call), name, before);
            } catch (OpException error) {
                throw error.named(Scope.current().qualify(name));
            }
        };
    }

    /// Turns a Java value in the first place into a Constant named after the node, then names the node.
    public static Factory unary(Factory factory) {
        return nameable(call -> factory.make(call.withTensors(1)));
    }

    /// Turns Java values in the first two places into Constants named after the node, then names the node. A literal
    /// takes the element type of the tensor in the other place.
    public static Factory binary(Factory factory) {
        return nameable(call -> factory.make(call.withTensors(2)));
    }

    private static List<Output> name(List<Output> results, String name, long before) {
        if (results.isEmpty()) {
            return results;
        }
        Node node = results.getFirst().node();
        var renamed = new ArrayList<>(results);
        if (node.serial() <= before
                || (node.name() != null && !node.scope().qualify(name).equals(node.name()))) {
            // The node is someone else's, or has a name of its own.
            renamed.set(
                    0,
                    Opset.call("Identity", List.of(results.getFirst()), Map.of("name", name))
                            .getFirst());
        } else if (node.name() == null) {
            Node named = node.named(name);
            renamed.replaceAll(result -> result.node() == node ? named.outputs().get(result.index()) : result);
        }
        return List.copyOf(renamed);
    }
}
