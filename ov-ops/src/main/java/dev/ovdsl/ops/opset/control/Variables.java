package dev.ovdsl.ops.opset.control;

import dev.ovdsl.ops.Accepts;
import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.InputPort;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OpLibrary;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.define.Definition;
import dev.ovdsl.ops.define.Registered;
import dev.ovdsl.ops.define.Sources;
import dev.ovdsl.ops.dispatch.Arguments;
import dev.ovdsl.ops.dispatch.Multimethod;
import dev.ovdsl.ops.dispatch.Param;
import java.nio.Buffer;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The factories of [ReadValue], which has two forms: a variable takes its type and shape from its initial value, or
/// states them and may then go without one.
@Registered
public final class Variables implements OpLibrary {
    /// For [java.util.ServiceLoader].
    public Variables() {}

    /// Reads a variable that has the type and shape of its initial value.
    public static Output readValue(Object initValue, String variableId) {
        return make(initValue, variableId, null, null, null).getFirst();
    }

    /// Reads a variable whose shape may be wider than that of its initial value. With null for that it starts as zeros.
    public static Output readValue(@Nullable Object initValue, String variableId, ElementType type, Shape shape) {
        return make(initValue, variableId, type, shape, null).getFirst();
    }

    @Override
    public List<Listing> listings() {
        return List.of(new Listing("ReadValue", "ReadValue", List.of("opset6", "opset3"), false));
    }

    @Override
    public OpType type(int index) {
        return ReadValueDefinition.INSTANCE;
    }

    @Override
    public List<Output> call(int index, List<?> arguments, Map<String, ?> named) {
        return Forms.READ_VALUE.call(arguments, named);
    }

    private static List<Output> make(
            @Nullable Object initValue,
            @Nullable Object id,
            @Nullable Object type,
            @Nullable Object shape,
            @Nullable String name) {
        Output initial = switch (initValue) {
            case null -> null;
            case Operand operand -> operand.output();
            default ->
                type == null
                        ? Sources.constant(initValue)
                        : Sources.constant(initValue, ElementType.parse(Attribute.spell(type)));
        };
        @Nullable
        Object[] slots = {
            initial,
            id,
            type == null && initial != null ? initial.type() : type,
            shape == null && initial != null ? initial.shape() : shape
        };
        return ReadValueDefinition.INSTANCE.invoke(slots, name);
    }

    /// Made on the first call by name.
    private static final class Forms {
        // Anything but a string, which in the first place is the variable's id.
        private static final Param INIT = Param.of(
                "init_value",
                Operand.class,
                NdArray.class,
                Number.class,
                Boolean.class,
                List.class,
                Buffer.class,
                Object[].class,
                float[].class,
                double[].class,
                int[].class,
                long[].class,
                boolean[].class);
        private static final Param ID = Param.of("variable_id", String.class);
        private static final Param TYPE = Param.of("variable_type", ElementType.class, String.class);
        private static final Param SHAPE =
                Param.of("variable_shape", Shape.class, String.class, List.class, long[].class, int[].class);
        private static final Param NAME = Param.of("name", String.class).orElse(null);

        static final Multimethod<List<Output>> READ_VALUE = Multimethod.<List<Output>>builder("ReadValue")
                .on(List.of(INIT, ID, TYPE.orElse(null), SHAPE.orElse(null), NAME), given -> call(given.get(0), given))
                .on(List.of(ID, TYPE, SHAPE, NAME), given -> call(null, given))
                .build();

        private static List<Output> call(@Nullable Object initValue, Arguments given) {
            return make(
                    initValue,
                    given.get("variable_id"),
                    given.get("variable_type"),
                    given.get("variable_shape"),
                    (String) given.get("name"));
        }
    }

    private static final class ReadValueDefinition extends Definition {
        static final Definition INSTANCE = new ReadValueDefinition();

        private ReadValueDefinition() {
            super(
                    "ReadValue",
                    "ReadValue",
                    "opset6",
                    List.of(new InputPort("init_value", Accepts.T, "T", List.of(), InputPort.Arity.OPTIONAL)),
                    List.of(
                            new Attribute("variable_id", String.class, false, null),
                            new Attribute("variable_type", ElementType.class, false, null),
                            new Attribute("variable_shape", Shape.class, false, null)));
        }

        @Override
        public Operation make(@Nullable Object[] slots) {
            return new ReadValue(
                    (Output) slots[0],
                    (String) Objects.requireNonNull(slots[1]),
                    (ElementType) Objects.requireNonNull(slots[2]),
                    (Shape) Objects.requireNonNull(slots[3]));
        }

        @Override
        public @Nullable Object[] slots(Operation operation) {
            var op = (ReadValue) operation;
            return new @Nullable Object[] {op.initValue(), op.variableId(), op.variableType(), op.variableShape()};
        }
    }
}
