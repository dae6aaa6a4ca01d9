package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.opset.control.ReadValue;
import java.io.IOException;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Writes the layers and edges of one graph: a model, or a body within one.
final class GraphWriter {
    /// The version of the Identity that gives an output a tensor of its own.
    static final String IDENTITY_VERSION = "opset16";

    private final Model model;
    private final boolean isBody;
    private final XmlOut xml;
    private final LayerXml layer;
    private final BodyWriter bodies;
    private final WeightLayout weights;
    private final LayerIds ids;
    private final PortNames names;
    private final Map<String, List<String>> aliases = new HashMap<>();

    private GraphWriter(Model model, LayerIds ids, boolean isBody, XmlOut xml, WeightLayout weights) {
        this.model = model;
        this.isBody = isBody;
        this.xml = xml;
        this.layer = new LayerXml(xml);
        this.weights = weights;
        this.ids = ids;
        this.bodies = new BodyWriter(xml, weights);
        this.names = isBody ? new PortNames() : new PortNames(model, ids::stored);
    }

    /// Writes the XML of `model`, and places its constants in `weights`.
    static void write(Model model, OutputStream target, WeightLayout weights) throws IOException {
        var xml = new XmlOut(target);
        xml.markup("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<net").attribute("name", model.name());
        xml.markup(" version=\"11\">\n");
        new GraphWriter(model, new LayerIds(model), false, xml, weights).write();
        xml.markup("</net>\n").flush();
    }

    static void writeBody(Model body, LayerIds ids, XmlOut xml, WeightLayout weights) throws IOException {
        new GraphWriter(body, ids, true, xml, weights).write();
    }

    private void write() throws IOException {
        xml.markup("<layers>\n");
        for (int id = 0; id < ids.layers().size(); id++) {
            writeLayer(id, ids.layers().get(id));
        }
        for (int output = 0; output < model.outputs().size(); output++) {
            writeResult(output);
        }
        xml.markup("</layers>\n<edges>\n");
        writeEdges();
        xml.markup("</edges>\n");
        layer.info(model.info());
    }

    private void writeLayer(int id, Node node) throws IOException {
        layer.start(id, model.nameOf(node), node.type().irType(), node.type().version());
        xml.markup(">\n");
        if (node.op() instanceof Constant(NdArray value)) {
            layer.constant(node.output().tensorType(), value, weights.place(value));
        } else {
            layer.data(node);
        }
        layer.info(node.metadata().node());
        writeInputs(node.inputs(), node.metadata());
        xml.markup("\t<output>");
        for (int i = 0; i < node.outputs().size(); i++) {
            writeOutput(node, node.outputs().get(i));
        }
        xml.markup("</output>\n");
        bodies.write(node);
        xml.markup("</layer>\n");
    }

    private void writeInputs(List<Output> inputs, Metadata metadata) throws IOException {
        if (inputs.isEmpty()) {
            return;
        }
        xml.markup("\t<input>");
        for (int i = 0; i < inputs.size(); i++) {
            layer.port(
                    i,
                    ids.stored(inputs.get(i)).tensorType(),
                    List.of(),
                    metadata.input(i).info());
        }
        xml.markup("</input>\n");
    }

    private void writeOutput(Node node, Output value) throws IOException {
        List<RtInfo> info = node.metadata().output(value.index()).info();
        if ((node.op() instanceof Parameter && !isBody) || node.op() instanceof ReadValue) {
            info = SizeNames.addTo(info, value.shape());
        }
        List<String> tensorNames = names.claim(value);
        if (tensorNames.size() > 1) {
            aliases.put(tensorNames.getFirst(), tensorNames);
        }
        layer.port(portOf(value), value.tensorType(), tensorNames, info);
    }

    private void writeResult(int output) throws IOException {
        String name = model.outputs().get(output).name();
        Output value = source(output);
        if (needsIdentity(output)) {
            layer.start(identityOf(output), name, "Identity", IDENTITY_VERSION);
            xml.markup(">\n");
            writeInputs(List.of(value), Metadata.NONE);
            xml.markup("\t<output>");
            List<RtInfo> info = value.node().metadata().output(value.index()).info();
            layer.port(1, value.tensorType(), List.of(name), info);
            xml.markup("</output>\n</layer>\n");
        }
        layer.start(ids.ofResult(output), isBody ? name : name + "/result", "Result", "opset1");
        if (!isBody) {
            xml.attribute("output_names", TensorNames.join(aliases.getOrDefault(name, List.of(name))));
        }
        xml.markup(">\n");
        writeInputs(List.of(value), Metadata.NONE);
        xml.markup("</layer>\n");
    }

    private void writeEdges() throws IOException {
        for (int id = 0; id < ids.layers().size(); id++) {
            List<Output> inputs = ids.layers().get(id).inputs();
            for (int i = 0; i < inputs.size(); i++) {
                writeEdge(ids.stored(inputs.get(i)), id, i);
            }
        }
        for (int output = 0; output < model.outputs().size(); output++) {
            if (needsIdentity(output)) {
                writeEdge(source(output), identityOf(output), 0);
                writeEdge(identityOf(output), 1, ids.ofResult(output), 0);
            } else {
                writeEdge(source(output), ids.ofResult(output), 0);
            }
        }
    }

    private void writeEdge(Output from, int toLayer, int toPort) throws IOException {
        writeEdge(ids.of(from.node()), portOf(from), toLayer, toPort);
    }

    private void writeEdge(int fromLayer, int fromPort, int toLayer, int toPort) throws IOException {
        xml.markup("<edge from-layer=\"")
                .number(fromLayer)
                .markup("\" from-port=\"")
                .number(fromPort);
        xml.markup("\" to-layer=\"")
                .number(toLayer)
                .markup("\" to-port=\"")
                .number(toPort)
                .markup("\"/>\n");
    }

    private Output source(int output) {
        return ids.stored(model.outputs().get(output).value());
    }

    private boolean needsIdentity(int output) {
        return !isBody
                && !names.shows(source(output), model.outputs().get(output).name());
    }

    private int identityOf(int output) {
        return ids.ofResult(output) + model.outputs().size();
    }

    private static int portOf(Output value) {
        return value.node().inputs().size() + value.index();
    }
}
