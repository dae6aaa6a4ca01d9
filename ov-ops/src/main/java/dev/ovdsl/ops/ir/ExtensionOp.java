package dev.ovdsl.ops.ir;

import com.google.common.collect.ImmutableMap;
import dev.ovdsl.ops.Accepts;
import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.InputPort;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.TensorType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A layer of a type that no op record declares. It is kept as the file has it, and written back the same. Its node's
/// type has the layer's `type` and `version`.
public record ExtensionOp(List<Output> inputs, Declared declared) implements Operation {
    /// What the file says of the layer: its attributes as text, and its outputs, which no input changes.
    public record Declared(Map<String, String> attributes, List<TensorType> outputs) {
        /// Copies both, keeping the attributes' order.
        public Declared {
            attributes = ImmutableMap.copyOf(attributes);
            outputs = List.copyOf(outputs);
        }
    }

    static Node create(String type, String version, List<Output> inputs, Declared declared) {
        return Node.create(new Type(type, version), new Object[] {List.copyOf(inputs), declared});
    }

    @Override
    public List<TensorType> inferOutputs() {
        return declared.outputs();
    }

    /// It may be random or have state, for all we know.
    @Override
    public boolean isPure() {
        return false;
    }

    @Override
    public void adjustIr(Map<String, String> attributes) {
        attributes.putAll(declared.attributes());
    }

    private static final class Type extends OpType {
        private static final List<InputPort> PORTS =
                List.of(new InputPort("inputs", Accepts.T, "", List.of(), InputPort.Arity.VARIADIC));
        private static final List<Attribute> ATTRIBUTES =
                List.of(new Attribute("declared", Declared.class, false, null));

        Type(String type, String version) {
            super(type, type, version, PORTS, ATTRIBUTES);
        }

        @Override
        @SuppressWarnings("unchecked") // The slot of a variadic port holds outputs.
        public Operation make(@Nullable Object[] slots) {
            return new ExtensionOp(
                    (List<Output>) Objects.requireNonNull(slots[0]), (Declared) Objects.requireNonNull(slots[1]));
        }

        @Override
        public @Nullable Object[] slots(Operation op) {
            return new Object[] {((ExtensionOp) op).inputs(), ((ExtensionOp) op).declared()};
        }
    }
}
