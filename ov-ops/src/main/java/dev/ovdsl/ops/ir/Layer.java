package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.control.Slicing;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// A `<layer>` as the file has it. The parser fills it in, and the reader then gives it its node.
final class Layer {
    /// A layer's `type` and `version`, and the op that they mean; null for one that we do not know.
    record Kind(String type, String version, @Nullable OpType op) {
        boolean is(String name) {
            return op != null && op.name().equals(name);
        }
    }

    /// A `<port>`. Its `declared` type is read only where we cannot infer one.
    record Port(
            int id,
            List<String> names,
            List<RtInfo> info,
            @Nullable TensorType declared) {}

    /// The output of `layer` at the place `index`.
    record Source(Layer layer, int index) {
        Port port() {
            return layer.outputs.get(index);
        }

        Output value() {
            List<Output> values = layer.node().outputs();
            if (index >= values.size()) {
                throw Problem.of("it reads output %d of %s, which has %d", index, layer, values.size());
            }
            return values.get(index);
        }
    }

    /// The layers of a model or a body in the file's order, joined by their edges.
    record Graph(List<Layer> layers, List<RtInfo> info) {}

    /// An `<input>` or `<output>` of a port map.
    record Mapping(
            boolean isInput, int port, int layer, @Nullable Slicing slicing, String purpose) {}

    /// The elements that only a layer with a body has, by their tags. Back edges lead from a Parameter to a Result.
    record Nested(Map<String, Graph> bodies, Map<String, List<Mapping>> portMaps, Map<Integer, Integer> backEdges) {}

    final int id;
    final int line;
    final String name;
    final Kind kind;
    Map<String, String> data = Map.of();
    List<RtInfo> info = List.of();
    List<Port> inputs = List.of();
    List<Port> outputs = List.of();
    List<String> outputNames = List.of();

    @Nullable
    Source[] sources = {};

    @Nullable
    Nested nested;

    @Nullable
    Node node;

    int nextInput;

    Layer(int id, int line, String name, Kind kind) {
        this.id = id;
        this.line = line;
        this.name = name;
        this.kind = kind;
    }

    /// Lets go of what equals a part of `other`. All of a file's layers are held at once, and most repeat one another.
    void shareWith(Layer other) {
        data = data.equals(other.data) ? other.data : data;
        inputs = inputs.equals(other.inputs) ? other.inputs : inputs;
        outputs = outputs.equals(other.outputs) ? other.outputs : outputs;
    }

    Node node() {
        return Objects.requireNonNull(node);
    }

    Source source(int input) {
        Source source = input < sources.length ? sources[input] : null;
        if (source == null) {
            throw Problem.of("no edge leads to its input %d", input);
        }
        return source;
    }

    String datum(String attribute) {
        return Problem.orFail(data.get(attribute), "the attribute %s is required", attribute);
    }

    @Override
    public String toString() {
        return name.isEmpty() ? "layer " + id : "layer \"" + name + "\"";
    }
}
