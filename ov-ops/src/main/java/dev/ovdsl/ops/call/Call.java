package dev.ovdsl.ops.call;

import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The arguments for a [Factory], and the name for its node. There is no `Object...` form, because Java would spread
/// a `float[3][2]` into three arguments.
public final class Call {
    private final @Nullable OpType op;
    private final @Nullable Object[] arguments;
    private final @Nullable String name;

    private Call(@Nullable OpType op, @Nullable Object[] arguments, @Nullable String name) {
        this.op = op;
        this.arguments = arguments;
        this.name = name;
    }

    /// A call with one argument.
    public static Call of(Object only) {
        return new Call(null, new Object[] {only}, null);
    }

    /// A call with two arguments.
    public static Call of(Object first, Object second) {
        return new Call(null, new Object[] {first, second}, null);
    }

    /// A call with any number of arguments.
    public static Call ofAll(List<?> arguments) {
        return new Call(null, arguments.toArray(), null);
    }

    /// A call of an op, whose ports then type the literals. The call takes over `slots`.
    public static Call ofSlots(OpType op, @Nullable Object[] slots, @Nullable String name) {
        return new Call(op, slots, name);
    }

    /// This call with a name for its node.
    public Call named(String nodeName) {
        return new Call(op, arguments, nodeName);
    }

    /// The name for the node, within the current scope; null if none was given.
    public @Nullable String name() {
        return name;
    }

    /// The number of arguments.
    public int size() {
        return arguments.length;
    }

    /// The argument at `place`, as it is.
    public @Nullable Object get(int place) {
        if (place < 0 || place >= arguments.length) {
            throw Problem.of("The call has %d arguments, and so none at place %d", arguments.length, place);
        }
        return arguments[place];
    }

    /// The argument at `place`, which is a tensor by now: it was given as one, or a decorator made it a Constant.
    public Output input(int place) {
        if (get(place) instanceof Operand operand) {
            return operand.output();
        }
        throw Problem.of("The argument at place %d is not a tensor: %s", place, get(place));
    }

    /// A copy of the arguments.
    public @Nullable Object[] toArray() {
        return arguments.clone();
    }

    /// This call with each of the first `count` arguments made an [Output]: a literal becomes a Constant.
    public Call withTensors(int count) {
        for (int place = 0; place < count; place++) {
            if (!(get(place) instanceof Output)) {
                return new Call(op, new LiteralTyping(this, op, count).convert(), name);
            }
        }
        return this;
    }
}
