package dev.ovdsl.ops.define;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.InputPort;
import dev.ovdsl.ops.InputPort.Arity;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.dispatch.Arguments;
import dev.ovdsl.ops.dispatch.Multimethod;
import dev.ovdsl.ops.dispatch.Param;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An op's signature for the dispatcher: its ports, then its attributes, then `name`.
final class ByName {
    static final Param NAME = Param.of("name", String.class).orElse(null);

    private ByName() {}

    static Multimethod<List<Output>> of(Definition op) {
        var params = new ArrayList<Param>();
        for (InputPort port : op.ports()) {
            Param param = Param.of(port.name(), Object.class);
            params.add(port.arity() == Arity.VARIADIC ? param.rest() : port.isRequired() ? param : param.orElse(null));
        }
        op.attributes().forEach(attribute -> params.add(param(attribute)));
        params.add(NAME);
        return Multimethod.<List<Output>>builder(op.name())
                .on(params, given -> invoke(op, given))
                .build();
    }

    static Param param(Attribute attribute) {
        Param param = Param.of(attribute.name(), javaForms(attribute));
        return attribute.fallback() == null ? param : param.orElse(null);
    }

    private static Class<?>[] javaForms(Attribute attribute) {
        Class<?> type = Number.class.isAssignableFrom(attribute.type()) ? Number.class : attribute.type();
        if (attribute.isList() || type == Shape.class) {
            return new Class<?>[] {
                type, String.class, List.class, long[].class, int[].class, double[].class, float[].class, Object[].class
            };
        }
        return attribute.isPlain() && type != String.class
                ? new Class<?>[] {type, String.class}
                : new Class<?>[] {type};
    }

    private static List<Output> invoke(Definition op, Arguments given) {
        @Nullable
        Object[] slots = new Object[op.ports().size() + op.attributes().size()];
        for (int i = 0; i < slots.length; i++) {
            slots[i] = given.get(i);
        }
        int last = op.ports().size() - 1;
        if (last >= 0 && op.ports().get(last).arity() == Arity.VARIADIC) {
            slots[last] = spread(slots[last]);
        }
        return op.invoke(slots, (String) given.get(slots.length));
    }

    /// One list of tensors stands for the tensors, as it does in the typed factory.
    private static @Nullable Object spread(@Nullable Object rest) {
        return rest instanceof List<?> all
                        && all.size() == 1
                        && all.getFirst() instanceof List<?> only
                        && only.stream().anyMatch(Operand.class::isInstance)
                ? only
                : rest;
    }
}
