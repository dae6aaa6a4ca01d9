package dev.ovdsl.ops.define;

import static dev.ovdsl.ops.call.Decorators.nameable;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OpLibrary;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.call.Call;
import dev.ovdsl.ops.call.Literals;
import dev.ovdsl.ops.dispatch.Arguments;
import dev.ovdsl.ops.dispatch.Multimethod;
import dev.ovdsl.ops.dispatch.Param;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// The factories of the two ops that have no inputs and that the graph itself knows: Constant and Parameter.
@Registered
public final class Sources implements OpLibrary {
    private static final Attribute ELEMENT_TYPE = Parameter.TYPE.attributes().get(0);
    private static final Attribute SHAPE = Parameter.TYPE.attributes().get(1);

    /// For [java.util.ServiceLoader].
    public Sources() {}

    /// A Constant from a literal or an `NdArray`.
    public static Output constant(Object value) {
        return Constant.of(Literals.toArray(value));
    }

    /// A Constant of the given type. A literal must fit it; an `NdArray` is cast.
    public static Output constant(Object value, ElementType type) {
        return Constant.of(typed(value, type));
    }

    /// A bare Parameter called `name`: it belongs to no graph, and becomes an input of any model that needs it.
    public static Output parameter(String name, ElementType type, Shape shape) {
        return named(name, () -> Parameter.of(type, shape)).getFirst();
    }

    @Override
    public List<Listing> listings() {
        return List.of(listing(Constant.TYPE), listing(Parameter.TYPE));
    }

    @Override
    public OpType type(int index) {
        return index == 0 ? Constant.TYPE : Parameter.TYPE;
    }

    @Override
    public List<Output> call(int index, List<?> arguments, Map<String, ?> named) {
        return (index == 0 ? Forms.CONSTANT : Forms.PARAMETER).call(arguments, named);
    }

    private static Listing listing(OpType type) {
        return new Listing(type.name(), type.irType(), List.of(type.version()), false);
    }

    private static NdArray typed(Object value, ElementType type) {
        return value instanceof NdArray array ? array.cast(type) : Literals.toArray(value, type);
    }

    private static List<Output> named(@Nullable Object name, Supplier<Output> source) {
        Call call = Call.ofAll(List.of());
        return nameable(_ -> List.of(source.get())).make(name instanceof String text ? call.named(text) : call);
    }

    /// Made on the first call by name.
    private static final class Forms {
        private static final Param VALUE = Param.of("value", Object.class);

        static final Multimethod<List<Output>> CONSTANT = Multimethod.<List<Output>>builder("Constant")
                .on(List.of(VALUE, ByName.NAME), given -> make(given, Literals.toArray(value(given))))
                .on(
                        List.of(
                                VALUE,
                                ByName.param(ELEMENT_TYPE),
                                ByName.param(SHAPE).orElse(null),
                                ByName.NAME),
                        given -> make(given, shaped(typed(value(given), elementType(given)), given)))
                .build();

        static final Multimethod<List<Output>> PARAMETER = Multimethod.<List<Output>>builder("Parameter")
                .on(
                        List.of(ByName.param(ELEMENT_TYPE), ByName.param(SHAPE), ByName.NAME),
                        given -> named(given.get("name"), () -> Parameter.of(elementType(given), shape(given))))
                .build();

        private static List<Output> make(Arguments given, NdArray value) {
            return named(given.get("name"), () -> Constant.of(value));
        }

        private static NdArray shaped(NdArray value, Arguments given) {
            if (given.get("shape") == null) {
                return value;
            }
            Shape shape = shape(given);
            Problem.require(
                    shape.elements().is(value.size()), "Constant: %d values do not fill %s", value.size(), shape);
            return value.reshape(shape.toLongArray());
        }

        private static Object value(Arguments given) {
            return given.get("value", Object.class);
        }

        private static ElementType elementType(Arguments given) {
            return (ElementType) ELEMENT_TYPE.valueOf(given.get("element_type"));
        }

        private static Shape shape(Arguments given) {
            return (Shape) SHAPE.valueOf(given.get("shape"));
        }
    }
}
