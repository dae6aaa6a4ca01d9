package dev.ovdsl.ops.call;

import dev.ovdsl.ops.Accepts;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.InputPort;
import dev.ovdsl.ops.InputPort.Arity;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OpException;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Turns the leading arguments of one call into tensors, typing each literal by the ports that share its variable.
final class LiteralTyping {
    /// A factory that declares no ports has the same type in all its decorated places.
    private static final InputPort UNDECLARED = new InputPort("", Accepts.T, "T", List.of(), Arity.ONE);

    private final Call call;
    private final @Nullable OpType op;
    private final int count;

    LiteralTyping(Call call, @Nullable OpType op, int count) {
        this.call = call;
        this.op = op;
        this.count = count;
    }

    @Nullable
    Object[] convert() {
        @Nullable Object[] converted = call.toArray();
        try {
            for (int place = 0; place < count; place++) {
                Object given = converted[place];
                if (given == null) {
                    Problem.require(port(place).arity() == Arity.OPTIONAL, "%s is null", placeName(place));
                } else if (port(place).arity() == Arity.VARIADIC) {
                    converted[place] = tensors(place);
                } else {
                    converted[place] = tensor(given, place, "");
                }
            }
        } catch (OvException problem) {
            throw op == null ? problem : OpException.of(op, Arrays.asList(call.toArray()), problem);
        }
        return converted;
    }

    private List<Output> tensors(int place) {
        var tensors = new ArrayList<Output>();
        for (Object given : given(place)) {
            tensors.add(tensor(given, place, Integer.toString(tensors.size())));
        }
        // A body may use nothing from outside; other lists share a type, and so need a member.
        Problem.require(!tensors.isEmpty() || port(place).variable().isEmpty(), "%s is empty", placeName(place));
        return List.copyOf(tensors);
    }

    private Output tensor(Object given, int place, String suffix) {
        if (given instanceof Operand operand) {
            return operand.output();
        }
        Output constant = Literals.toConstant(given, typeAt(place));
        String name = call.name();
        if (name == null) {
            return constant;
        }
        return constant.node()
                .labelled(Scope.current().qualify(name) + "/" + placeName(place) + suffix)
                .output();
    }

    /// The type of the first tensor that a literal at `place` meets, or else one that suits all the literals.
    private ElementType typeAt(int place) {
        InputPort port = port(place);
        if (place > 0 && port.accepts() == Accepts.MASK && Literals.usualType(given(place)) != ElementType.BOOLEAN) {
            return typeAt(0);
        }
        int places = op == null ? count : op.ports().size();
        var literals = new ArrayList<>();
        for (int other = 0; other < places; other++) {
            if (other == place || port.sharesTypeWith(port(other))) {
                for (Object given : given(other)) {
                    switch (given) {
                        case Operand operand -> {
                            return operand.type();
                        }
                        case NdArray array -> {
                            return array.type();
                        }
                        case null -> throw Problem.of("%s holds a null", placeName(other));
                        default -> literals.add(given);
                    }
                }
            }
        }
        return port.accepts().literalType(Literals.usualType(literals));
    }

    private List<?> given(int place) {
        Object given = call.get(place);
        if (given instanceof List<?> many && port(place).arity() == Arity.VARIADIC) {
            return many;
        }
        return given == null ? List.of() : List.of(given);
    }

    private InputPort port(int place) {
        return op == null ? UNDECLARED : op.ports().get(place);
    }

    private String placeName(int place) {
        return op == null ? "in" + place : port(place).name();
    }
}
