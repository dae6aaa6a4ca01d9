package dev.ovdsl.ops;

import dev.ovdsl.ops.InputPort.Arity;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The description of an op: its names, ports and attributes, and how its record is put together and taken apart.
/// The annotation processor writes one for each op record.
///
/// A record's components travel as *slots*: one for each port (null if left out, a list if variadic), then one for
/// each attribute.
public abstract class OpType {
    private final String name;
    private final String irType;
    private final String version;
    private final List<InputPort> ports;
    private final List<Attribute> attributes;

    /// Describes an op; the accessors say what each argument means.
    protected OpType(String name, String irType, String version, List<InputPort> ports, List<Attribute> attributes) {
        this.name = name;
        this.irType = irType;
        this.version = version;
        this.ports = List.copyOf(ports);
        this.attributes = List.copyOf(attributes);
    }

    /// The specification's name, such as `Softmax`.
    public final String name() {
        return name;
    }

    /// A layer's `type` in the IR, such as `SoftMax`.
    public final String irType() {
        return irType;
    }

    /// A layer's `version` in the IR, such as `opset8`.
    public final String version() {
        return version;
    }

    /// The input ports, in order.
    public final List<InputPort> ports() {
        return ports;
    }

    /// The attributes, in order.
    public final List<Attribute> attributes() {
        return attributes;
    }

    /// Makes the record from its slots.
    public abstract Operation make(@Nullable Object[] slots);

    /// Takes the record apart into a new array of slots.
    public abstract @Nullable Object[] slots(Operation op);

    /// Spreads `inputs` over the ports' slots, in order.
    public final void placeInputs(List<Output> inputs, @Nullable Object[] slots) {
        int next = 0;
        for (int i = 0; i < ports.size(); i++) {
            if (ports.get(i).arity() == Arity.VARIADIC) {
                slots[i] = List.copyOf(inputs.subList(next, inputs.size()));
                next = inputs.size();
            } else {
                slots[i] = next < inputs.size() ? inputs.get(next++) : null;
            }
        }
        if (next < inputs.size()) {
            throw new OvException(name + " takes at most " + next + " inputs, not " + inputs.size());
        }
    }

    @Override
    public String toString() {
        return name;
    }

    /// The inputs that `slots` hold, in order.
    final List<Output> inputsOf(@Nullable Object[] slots) {
        // Most nodes have one or two inputs, and these lists need no array.
        if (ports.size() == 1 && slots[0] instanceof Output only) {
            return List.of(only);
        }
        if (ports.size() == 2 && slots[0] instanceof Output first && slots[1] instanceof Output second) {
            return List.of(first, second);
        }
        var inputs = new ArrayList<Output>();
        for (int i = 0; i < ports.size(); i++) {
            switch (slots[i]) {
                case List<?> many -> many.forEach(one -> inputs.add((Output) one));
                case null -> Problem.require(ports.get(i).arity() == Arity.OPTIONAL, "%s is missing", inputName(i));
                case Object one -> inputs.add((Output) one);
            }
        }
        return List.copyOf(inputs);
    }

    /// Checks the element types and ranks that the ports declare.
    final void check(List<Output> inputs) {
        for (int i = 0; i < inputs.size(); i++) {
            InputPort port = port(i);
            port.check(inputs.get(i));
            for (int earlier = 0; earlier < Math.min(i, ports.size()); earlier++) {
                ElementType expected = inputs.get(earlier).type();
                if (expected != inputs.get(i).type() && port.sharesTypeWith(port(earlier))) {
                    throw Problem.of(
                                    "element types differ (%s and %s)",
                                    expected, inputs.get(i).type())
                            .hint("Add a cast, such as convert(" + inputName(i) + ", " + expected.name() + ").");
                }
            }
        }
    }

    final String inputName(int input) {
        InputPort port = port(input);
        return port.arity() == Arity.VARIADIC ? port.name() + "[" + (input - ports.size() + 1) + "]" : port.name();
    }

    private InputPort port(int input) {
        return ports.get(Math.min(input, ports.size() - 1));
    }
}
