package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.List;

/// What a node carries beside its meaning: `rt_info` of its own and of its ports, and tensor names.
///
/// @param node the node's own entries
/// @param inputs by input port; may be shorter than the node's inputs
/// @param outputs by output port; may be shorter than the node's outputs
public record Metadata(List<RtInfo> node, List<Port> inputs, List<Port> outputs) {
    /// Nothing.
    public static final Metadata NONE = new Metadata(List.of(), List.of(), List.of());

    /// Copies the lists.
    public Metadata {
        node = List.copyOf(node);
        inputs = List.copyOf(inputs);
        outputs = List.copyOf(outputs);
    }

    /// The tensor names and `rt_info` of a port.
    public record Port(List<String> names, List<RtInfo> info) {
        /// Nothing.
        public static final Port NONE = new Port(List.of(), List.of());

        /// Copies the lists.
        public Port {
            names = List.copyOf(names);
            info = List.copyOf(info);
        }
    }

    /// Whether there is nothing.
    public boolean isEmpty() {
        return node.isEmpty() && inputs.isEmpty() && outputs.isEmpty();
    }

    /// Whether the node has an entry with this key, such as `decompression`.
    public boolean has(String key) {
        return RtInfo.find(node, key) != null;
    }

    /// What an input port carries.
    public Port input(int index) {
        return index < inputs.size() ? inputs.get(index) : Port.NONE;
    }

    /// What an output port carries.
    public Port output(int index) {
        return index < outputs.size() ? outputs.get(index) : Port.NONE;
    }

    /// This with one more entry for the node, in place of any with the same key.
    public Metadata with(RtInfo entry) {
        var entries = new ArrayList<>(node);
        entries.removeIf(old -> old.key().equals(entry.key()));
        entries.add(entry);
        return new Metadata(entries, inputs, outputs);
    }

    /// This with what one output port carries replaced.
    public Metadata withOutput(int index, Port port) {
        var ports = new ArrayList<>(outputs);
        while (ports.size() <= index) {
            ports.add(Port.NONE);
        }
        ports.set(index, port);
        return new Metadata(node, inputs, ports);
    }
}
