package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.MappedFile;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.control.Slicing;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.xml.stream.XMLStreamException;
import org.jspecify.annotations.Nullable;

/// Parses the XML of a model into [Layer]s, in one pass.
final class NetParser {
    /// How deep bodies may nest.
    static final int MAX_BODY_DEPTH = 64;

    /// A model as the file has it.
    record Net(String name, Layer.Graph graph) {}

    private final Path file;
    private final XmlIn xml;
    private final Map<List<String>, Layer.Kind> kinds = new HashMap<>();
    private final IdentityHashMap<Layer.Kind, Layer> lastOfKind = new IdentityHashMap<>();
    private @Nullable Layer current;

    private NetParser(Path file, XmlIn xml) {
        this.file = file;
        this.xml = xml;
    }

    static Net parse(MappedFile document) {
        try {
            return new NetParser(document.path(), new XmlIn(document.bytes())).parseOrExplain();
        } catch (XMLStreamException e) {
            int line = e.getLocation() == null ? 1 : e.getLocation().getLineNumber();
            String reason = String.valueOf(e.getMessage()).lines().findFirst().orElse("");
            throw new IrException(document.path(), line, "not an IR file, or a damaged one: " + reason, e);
        }
    }

    private Net parseOrExplain() throws XMLStreamException {
        try {
            return net();
        } catch (IrException placed) {
            throw placed;
        } catch (OvException problem) {
            throw new IrException(
                    file, xml.line(), (current == null ? "" : current + ": ") + problem.getMessage(), problem);
        } catch (RuntimeException parserFault) {
            throw new XMLStreamException(parserFault);
        }
    }

    private Net net() throws XMLStreamException {
        Problem.require(xml.nextChild() && xml.tag().equals("net"), "not an IR file: it does not start with <net>");
        int version = xml.integer("version");
        Problem.require(
                version == 11,
                "this is IR version %d, and ovdsl reads version 11. Convert the original model again with OpenVINO"
                        + " 2022.1 or later, for example with its ovc command",
                version);
        var net = new Net(Objects.requireNonNullElse(xml.optional("name"), ""), graph(0));
        Problem.require(!xml.nextChild(), "something follows </net>");
        return net;
    }

    private Layer.Graph graph(int depth) throws XMLStreamException {
        Problem.require(depth <= MAX_BODY_DEPTH, "bodies nest more than %d deep", MAX_BODY_DEPTH);
        Layer owner = current;
        var layers = new ArrayList<Layer>();
        var edges = new Edges(file);
        List<RtInfo> info = List.of();
        while (xml.nextChild()) {
            switch (xml.tag()) {
                case "layers" -> {
                    while (xml.nextChild("layer")) {
                        layers.add(layer(edges, depth));
                        current = owner;
                    }
                }
                case "edges" -> edges(edges);
                case "rt_info" -> info = info();
                default -> xml.skip();
            }
        }
        edges.finish();
        return new Layer.Graph(layers, info);
    }

    private void edges(Edges edges) throws XMLStreamException {
        while (xml.nextChild("edge")) {
            edges.add(new Edges.Edge(
                    xml.integer("from-layer"),
                    xml.integer("from-port"),
                    xml.integer("to-layer"),
                    xml.integer("to-port"),
                    xml.line()));
            xml.skip();
        }
    }

    private Layer layer(Edges edges, int depth) throws XMLStreamException {
        var layer =
                new Layer(xml.integer("id"), xml.line(), Objects.requireNonNullElse(xml.optional("name"), ""), kind());
        current = layer;
        edges.add(layer);
        layer.outputNames = TensorNames.split(xml.optional("output_names"));
        while (xml.nextChild()) {
            switch (xml.tag()) {
                case "data" -> {
                    layer.data = xml.attributes();
                    xml.skip();
                }
                case "input" -> layer.inputs = ports(false);
                case "output" -> layer.outputs = ports(layer.kind.op() == null);
                case "rt_info" -> layer.info = info();
                case "body", "then_body", "else_body" -> nested(layer).bodies().put(xml.tag(), graph(depth + 1));
                case "port_map", "then_port_map", "else_port_map" ->
                    nested(layer).portMaps().put(xml.tag(), portMap());
                case "back_edges" -> backEdges(nested(layer).backEdges());
                default -> xml.skip();
            }
        }
        layer.sources = new Layer.Source[layer.inputs.size()];
        Layer alike = lastOfKind.put(layer.kind, layer);
        if (alike != null) {
            layer.shareWith(alike);
        }
        return layer;
    }

    private Layer.Kind kind() {
        return kinds.computeIfAbsent(
                List.of(xml.required("type"), xml.required("version")),
                key -> new Layer.Kind(key.get(0), key.get(1), Opset.forLayer(key.get(0), key.get(1))));
    }

    private List<Layer.Port> ports(boolean withTypes) throws XMLStreamException {
        var ports = new ArrayList<Layer.Port>(2);
        while (xml.nextChild("port")) {
            ports.add(port(withTypes));
        }
        return ports;
    }

    private Layer.Port port(boolean withType) throws XMLStreamException {
        int id = xml.integer("id");
        List<String> names = TensorNames.split(xml.optional("names"));
        String precision = withType ? xml.optional("precision") : null;
        ElementType type = precision == null || precision.equals("UNSPECIFIED") ? null : ElementType.parse(precision);
        // A scalar and a tensor of unknown rank both list no sizes.
        Shape shape = Shape.UNKNOWN_RANK;
        List<RtInfo> info = List.of();
        while (xml.nextChild()) {
            if (withType && xml.tag().equals("dim")) {
                long size = XmlIn.whole("a <dim>", xml.text());
                shape = Shape.of(shape.hasRank() ? shape.dims() : List.<Dim>of(), size);
            } else if (xml.tag().equals("rt_info")) {
                info = info();
            } else {
                xml.skip();
            }
        }
        return new Layer.Port(id, names, info, type == null ? null : new TensorType(type, shape));
    }

    private List<RtInfo> info() throws XMLStreamException {
        var entries = new ArrayList<RtInfo>();
        while (xml.nextChild()) {
            entries.add(new RtInfo(xml.tag(), xml.attributes(), info()));
        }
        return entries;
    }

    private List<Layer.Mapping> portMap() throws XMLStreamException {
        var mappings = new ArrayList<Layer.Mapping>();
        while (xml.nextChild()) {
            if (xml.tag().equals("input") || xml.tag().equals("output")) {
                mappings.add(new Layer.Mapping(
                        xml.tag().equals("input"),
                        xml.integer("external_port_id"),
                        xml.integer("internal_layer_id"),
                        xml.optional("axis") == null ? null : slicing(),
                        Objects.requireNonNullElse(xml.optional("purpose"), "")));
            }
            xml.skip();
        }
        return mappings;
    }

    private Slicing slicing() {
        return new Slicing(
                xml.integer("axis"),
                xml.number("start", 0),
                xml.number("end", -1),
                xml.number("stride", 1),
                xml.number("part_size", 1));
    }

    private void backEdges(Map<Integer, Integer> resultByParameter) throws XMLStreamException {
        while (xml.nextChild("edge")) {
            resultByParameter.putIfAbsent(xml.integer("to-layer"), xml.integer("from-layer"));
            xml.skip();
        }
    }

    private static Layer.Nested nested(Layer layer) {
        if (layer.nested == null) {
            layer.nested = new Layer.Nested(new HashMap<>(), new HashMap<>(), new HashMap<>());
        }
        return layer.nested;
    }
}
