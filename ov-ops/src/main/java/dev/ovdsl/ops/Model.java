package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// A finished, immutable graph with named inputs and outputs.
public final class Model {
    private final String name;
    private final List<Port> inputs;
    private final List<Port> outputs;
    private final List<Node> sinks;
    private final List<RtInfo> info;
    private final List<Node> nodes;
    private volatile @Nullable Map<Node, String> names;

    /// An input or output: its one tensor name, and the value.
    public record Port(String name, Output value) implements Operand {
        /// Checks the name.
        public Port {
            NodeNames.check(name, "An input or output");
        }

        @Override
        public Output output() {
            return value;
        }

        @Override
        public String toString() {
            return name + ": " + value.tensorType();
        }
    }

    Model(String name, List<Port> inputs, List<Port> outputs, List<Node> sinks, List<RtInfo> info, List<Node> nodes) {
        this.name = name;
        this.inputs = List.copyOf(inputs);
        this.outputs = List.copyOf(outputs);
        this.sinks = List.copyOf(sinks);
        this.info = List.copyOf(info);
        this.nodes = nodes;
        checkNames();
    }

    /// A model of all that `outputs` and `sinks` depend on. Every Parameter among that must be in `inputs`.
    public static Model of(String name, List<Port> inputs, List<Port> outputs, List<Node> sinks, List<RtInfo> info) {
        var parameters = new ArrayList<Node>();
        List<Node> nodes = sort(inputs, outputs, sinks, node -> {
            if (node.op() instanceof Parameter) {
                parameters.add(node);
            }
        });
        checkInputs(name, inputs, parameters);
        return new Model(name, inputs, outputs, sinks, info, nodes);
    }

    /// The model's name.
    public String name() {
        return name;
    }

    /// The inputs, in order.
    public List<Port> inputs() {
        return inputs;
    }

    /// The outputs, in order.
    public List<Port> outputs() {
        return outputs;
    }

    /// The input with this name.
    public Port input(String portName) {
        return port(inputs, "input", portName);
    }

    /// The output with this name.
    public Port output(String portName) {
        return port(outputs, "output", portName);
    }

    /// Nodes that run for their effect alone: the Assigns that update state.
    public List<Node> sinks() {
        return sinks;
    }

    /// Every node, each after its inputs. Nodes inside bodies are not listed.
    public List<Node> nodes() {
        return nodes;
    }

    /// The model's own `rt_info`.
    public List<RtInfo> info() {
        return info;
    }

    /// This model with one more `rt_info` entry, in place of any with the same key.
    public Model withInfo(RtInfo entry) {
        var entries = new ArrayList<>(info);
        entries.removeIf(old -> old.key().equals(entry.key()));
        entries.add(entry);
        return new Model(name, inputs, outputs, sinks, entries, nodes);
    }

    /// The device properties that the model asks for in its `rt_info`.
    public Map<String, String> runtimeOptions() {
        var options = new LinkedHashMap<String, String>();
        RtInfo group = RtInfo.find(info, "runtime_options");
        if (group != null) {
            group.children().forEach(option -> options.put(option.key(), option.value()));
        }
        return options;
    }

    /// The name of a node of this model: the one it was given, or an automatic one such as `encoder/MatMul_2`.
    public String nameOf(Node node) {
        Map<Node, String> known = names;
        if (known == null) {
            known = NodeNames.assign(nodes);
            names = known;
        }
        return Problem.orFail(known.get(node), "%s is not part of the model \"%s\"", node, name);
    }

    /// The ports, and the ops, parameters and bytes by scope. Print it.
    public Summary summary() {
        return new Summary(this);
    }

    @Override
    public String toString() {
        return "Model \"" + name + "\" " + inputs + " -> " + outputs;
    }

    static List<Node> sort(List<Port> inputs, List<Port> outputs, List<Node> sinks, Consumer<Node> visitor) {
        var roots = new ArrayList<Node>();
        inputs.forEach(port -> roots.add(port.value().node()));
        outputs.forEach(port -> roots.add(port.value().node()));
        roots.addAll(sinks);
        return Topology.sortAndVisit(roots, visitor);
    }

    private Port port(List<Port> ports, String kind, String portName) {
        for (Port port : ports) {
            if (port.name().equals(portName)) {
                return port;
            }
        }
        throw Problem.of(
                "The model \"%s\" has no %s \"%s\"; it has %s",
                name, kind, portName, ports.stream().map(Port::name).toList());
    }

    static void checkInputs(String name, List<Port> inputs, List<Node> parameters) {
        var declared = new HashSet<Node>();
        for (Port input : inputs) {
            Node node = input.value().node();
            Problem.require(node.op() instanceof Parameter, "The input \"%s\" is not a Parameter", input.name());
            Problem.require(declared.add(node), "The input \"%s\" repeats another's Parameter", input.name());
        }
        for (Node node : parameters) {
            if (!declared.contains(node)) {
                throw Problem.of("The model \"%s\" needs %s, which is not among its inputs", name, node.output());
            }
        }
    }

    /// Intel's runtime silently renames a tensor whose name is taken.
    private void checkNames() {
        var inputByName = new HashMap<String, Output>();
        for (Port input : inputs) {
            Problem.require(
                    inputByName.put(input.name(), input.value()) == null, "Two inputs are called \"%s\"", input.name());
        }
        var outputNames = new HashSet<String>();
        for (Port output : outputs) {
            Problem.require(outputNames.add(output.name()), "Two outputs are called \"%s\"", output.name());
            Problem.require(
                    inputByName.getOrDefault(output.name(), output.value()).equals(output.value()),
                    "An input and a different output are both called \"%s\"",
                    output.name());
        }
    }
}
