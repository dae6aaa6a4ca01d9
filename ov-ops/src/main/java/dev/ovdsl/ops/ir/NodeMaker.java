package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OpType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Definition;
import dev.ovdsl.ops.opset.control.Variables;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Makes the node of one layer, once its sources have theirs.
final class NodeMaker {
    /// The most characters in an attribute of a known op.
    static final int MAX_ATTRIBUTE_LENGTH = 1 << 16;

    /// The most outputs that a layer may have beyond its ports, so that a model grows only with its file.
    private static final int MAX_UNLISTED_OUTPUTS = 64;

    private static final Set<String> OPEN_TYPES = Set.of("dynamic", "undefined", "");

    private final ModelFiles.Pair files;
    private final Map<Integer, ElementType> fedTypes;
    private final int loopDepth;

    NodeMaker(ModelFiles.Pair files, Map<Integer, ElementType> fedTypes, int loopDepth) {
        this.files = files;
        this.fedTypes = fedTypes;
        this.loopDepth = loopDepth;
    }

    Node make(Layer layer) {
        var inputs = new Output[layer.sources.length];
        for (int i = 0; i < inputs.length; i++) {
            inputs[i] = layer.source(i).value();
        }
        Node node = make(layer, List.of(inputs)).labelled(layer.name.isEmpty() ? null : layer.name);
        Problem.require(
                node.outputs().size() <= layer.outputs.size() + MAX_UNLISTED_OUTPUTS,
                "it has %d outputs, but lists only %d",
                node.outputs().size(),
                layer.outputs.size());
        var metadata = new Metadata(layer.info, carried(layer.inputs), carried(layer.outputs));
        return metadata.isEmpty() ? node : node.withMetadata(metadata);
    }

    private Node make(Layer layer, List<Output> inputs) {
        OpType op = layer.kind.op();
        if (op == null) {
            return extension(layer, inputs);
        }
        return switch (op.name()) {
            case "Constant" -> Constant.of(array(layer)).node();
            case "Parameter" -> parameter(layer);
            case "ReadValue" -> readValue(layer, inputs);
            case "If", "Loop", "TensorIterator" ->
                invoke(op, inputs, new BodyReader(files, layer, inputs, loopDepth).attributes());
            default -> invoke(op, inputs, layer.data);
        };
    }

    private static Node invoke(OpType op, List<Output> inputs, Map<String, ?> attributes) {
        int slot = op.ports().size();
        @Nullable Object[] slots = new Object[slot + op.attributes().size()];
        op.placeInputs(inputs, slots);
        for (int port = inputs.size(); port < slot; port++) {
            if (slots[port] == null) {
                slots[port] = op.ports().get(port).fileFallback();
            }
        }
        for (Attribute attribute : op.attributes()) {
            Object value = attributes.get(attribute.name());
            if (value instanceof String text && text.length() > MAX_ATTRIBUTE_LENGTH) {
                throw Problem.of("%s is longer than %d characters", attribute.name(), MAX_ATTRIBUTE_LENGTH);
            }
            slots[slot++] = value;
        }
        List<Output> outputs = ((Definition) op).invoke(slots, null);
        Problem.require(!outputs.isEmpty(), "it has no output");
        return outputs.getFirst().node();
    }

    private NdArray array(Layer layer) {
        ElementType type = ElementType.parse(layer.datum("element_type").strip());
        long[] shape = Shape.parse(layer.datum("shape")).toLongArray();
        long offset = XmlIn.whole("offset", layer.datum("offset"));
        long size = XmlIn.whole("size", layer.datum("size"));
        if (Shape.ofSizes(shape).elements().is(0)) {
            return NdArray.allocate(type, shape);
        }
        MappedFile weights = files.weights().orElseThrow(this::noWeights);
        if (offset < 0 || size < 0 || size > weights.size() - offset) {
            throw Problem.of(
                    "its %d bytes at offset %d lie outside %s, which has %d. Is that file cut short, or another model's?",
                    size, offset, weights.path(), weights.size());
        }
        NdArray array = NdArray.mapped(type, weights, offset, shape);
        if (array.bytes().byteSize() > size) {
            throw Problem.of(
                    "its shape needs %d bytes, but its size is %d",
                    array.bytes().byteSize(), size);
        }
        return array;
    }

    private Problem noWeights() {
        return Problem.of(
                "its values are in %s, which does not exist. Put the model's .bin file beside its .xml, under that name",
                ModelFiles.weightsOf(files.xml().path()));
    }

    private Node parameter(Layer layer) {
        ElementType type = typeOr(layer, "element_type", fedTypes.get(layer.id));
        return Parameter.of(type, withSizeNames(layer, Shape.parse(layer.datum("shape"))))
                .node();
    }

    /// Files from before 2023.3 state no type and no shape, and mean those of the initial value.
    private static Node readValue(Layer layer, List<Output> inputs) {
        Problem.require(inputs.size() <= 1, "ReadValue takes at most 1 input, not %d", inputs.size());
        Output initial = inputs.isEmpty() ? null : inputs.getFirst();
        ElementType type = typeOr(layer, "variable_type", initial == null ? null : initial.type());
        Shape shape = initial == null || layer.data.containsKey("variable_shape")
                ? Shape.parse(layer.datum("variable_shape"))
                : initial.shape();
        return Variables.readValue(initial, layer.datum("variable_id"), type, withSizeNames(layer, shape))
                .node();
    }

    private static Node extension(Layer layer, List<Output> inputs) {
        Problem.require(layer.nested == null, "%s is not a known op, and has a body", layer.kind.type());
        List<TensorType> outputs = layer.outputs.stream()
                .map(port -> Problem.orFail(
                        port.declared(), "it is not a known op, so port %d needs a precision", port.id()))
                .toList();
        return ExtensionOp.create(
                layer.kind.type(), layer.kind.version(), inputs, new ExtensionOp.Declared(layer.data, outputs));
    }

    private static ElementType typeOr(Layer layer, String attribute, @Nullable ElementType fallback) {
        String type = layer.data.getOrDefault(attribute, "").strip();
        return OPEN_TYPES.contains(type)
                ? Problem.orFail(fallback, "its %s is left open, and ovdsl needs one, such as f32", attribute)
                : ElementType.parse(type);
    }

    private static Shape withSizeNames(Layer layer, Shape shape) {
        return layer.outputs.isEmpty()
                ? shape
                : SizeNames.apply(layer.outputs.getFirst().info(), shape);
    }

    private static List<Metadata.Port> carried(List<Layer.Port> ports) {
        List<Metadata.Port> carried = List.of();
        for (int i = 0; i < ports.size(); i++) {
            Layer.Port port = ports.get(i);
            var info = SizeNames.removeFrom(port.info());
            if (!port.names().isEmpty() || !info.isEmpty()) {
                carried = carried.isEmpty() ? new ArrayList<>() : carried;
                while (carried.size() < i) {
                    carried.add(Metadata.Port.NONE);
                }
                carried.add(new Metadata.Port(port.names(), info));
            }
        }
        return carried;
    }
}
