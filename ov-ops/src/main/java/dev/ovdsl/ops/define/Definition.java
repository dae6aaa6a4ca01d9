package dev.ovdsl.ops.define;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.InputPort;
import dev.ovdsl.ops.InputPort.Arity;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpException;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.call.Call;
import dev.ovdsl.ops.call.Decorators;
import dev.ovdsl.ops.call.Factory;
import dev.ovdsl.ops.dispatch.Multimethod;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// An op's description together with its decorated factory: the one path of typed calls, calls by name and the IR
/// reader. The processor writes a subclass for each op record.
public abstract class Definition extends OpType {
    private final Factory factory;
    private volatile @Nullable Multimethod<List<Output>> byName;

    /// See [OpType].
    @SuppressWarnings("this-escape") // The factory is only called later.
    protected Definition(
            String name, String irType, String version, List<InputPort> ports, List<Attribute> attributes) {
        super(name, irType, version, ports, attributes);
        Factory bare = this::makeNode;
        if (ports.isEmpty()) {
            this.factory = Decorators.nameable(bare);
        } else if (ports.size() > 1 && ports.get(0).sharesTypeWith(ports.get(1))) {
            this.factory = Decorators.binary(bare);
        } else {
            this.factory = Decorators.unary(bare);
        }
    }

    /// Calls the op with its slots, of which null ones take their defaults.
    public final List<Output> invoke(@Nullable Object[] slots, @Nullable String name) {
        fillPorts(slots);
        return factory.make(Call.ofSlots(this, slots, name));
    }

    /// Calls the op after the caller's lambda has set the options.
    public final <O extends Options<O>> List<Output> invoke(O options, Consumer<O> settings) {
        settings.accept(options);
        return invoke(options.slots, options.name);
    }

    /// Calls the op with positional and named arguments, as [dev.ovdsl.ops.Opset#call] does.
    public final List<Output> call(List<?> arguments, Map<String, ?> named) {
        Multimethod<List<Output>> method = byName;
        if (method == null) {
            method = ByName.of(this);
            byName = method;
        }
        return method.call(arguments, named);
    }

    /// Gives ports their default literals, and leaves no gap before a port that is given.
    private void fillPorts(@Nullable Object[] slots) {
        InputPort later = null;
        for (int i = ports().size() - 1; i >= 0; i--) {
            InputPort port = ports().get(i);
            if (slots[i] == null && (later != null || port.arity() != Arity.OPTIONAL)) {
                String fallback = port.fallback();
                if (fallback != null) {
                    slots[i] = fallback.contains(".") ? (Object) Double.valueOf(fallback) : Integer.valueOf(fallback);
                } else if (later != null && port.arity() == Arity.OPTIONAL) {
                    throw failure(slots, Problem.of("%s needs %s too", later.name(), port.name()));
                }
            }
            later = slots[i] == null ? later : port;
        }
    }

    private List<Output> makeNode(Call call) {
        @Nullable Object[] slots = call.withTensors(ports().size()).toArray();
        try {
            for (int i = 0; i < attributes().size(); i++) {
                int slot = ports().size() + i;
                slots[slot] = attributes().get(i).valueOf(slots[slot]);
            }
        } catch (OvException problem) {
            throw failure(slots, problem);
        }
        return Node.create(this, slots).outputs();
    }

    private OpException failure(@Nullable Object[] slots, OvException problem) {
        return OpException.of(this, Arrays.asList(slots).subList(0, ports().size()), problem);
    }
}
