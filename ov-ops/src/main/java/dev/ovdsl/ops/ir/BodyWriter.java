package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.opset.control.If;
import dev.ovdsl.ops.opset.control.Loop;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.Slicing;
import dev.ovdsl.ops.opset.control.TensorIterator;
import java.io.IOException;

/// Writes the bodies and port maps of a layer. In a body, a Parameter's id is its place among the inputs.
final class BodyWriter {
    private final XmlOut xml;
    private final WeightLayout weights;

    BodyWriter(XmlOut xml, WeightLayout weights) {
        this.xml = xml;
        this.weights = weights;
    }

    /// Writes nothing for a node that has no body.
    void write(Node node) throws IOException {
        if (node.op() instanceof If branch) {
            write(node, "then_", branch.thenBody(), branch.thenPortMap());
            write(node, "else_", branch.elseBody(), branch.elsePortMap());
        } else if (node.op() instanceof Loop loop) {
            write(node, "", loop.body(), loop.portMap());
        } else if (node.op() instanceof TensorIterator iterator) {
            write(node, "", iterator.body(), iterator.portMap());
        }
    }

    private void write(Node node, String prefix, Model body, PortMap ports) throws IOException {
        var ids = new LayerIds(body);
        xml.markup("\t<" + prefix + "port_map>");
        for (PortMap.In in : ports.inputs()) {
            entry("<input", in.input(), in.parameter());
            if (in instanceof PortMap.Sliced sliced) {
                slicing(sliced.slicing(), body.inputs().get(in.parameter()));
            }
            xml.markup("/>");
        }
        int port = node.inputs().size();
        for (PortMap.Out out : ports.outputs()) {
            entry("<output", port++, ids.ofResult(out.result()));
            if (out instanceof PortMap.Joined joined) {
                slicing(joined.slicing(), body.outputs().get(out.result()));
            }
            xml.markup("/>");
        }
        if (node.op() instanceof Loop loop) {
            specialPorts(loop, ids);
        }
        xml.markup("</" + prefix + "port_map>\n");
        if (prefix.isEmpty()) {
            backEdges(ports, ids);
        }
        xml.markup("<" + prefix + "body>\n");
        GraphWriter.writeBody(body, ids, xml, weights);
        xml.markup("</" + prefix + "body>\n");
    }

    private void specialPorts(Loop loop, LayerIds ids) throws IOException {
        if (loop.counterParameter() != Loop.NO_COUNTER) {
            entry("<input", -1, loop.counterParameter()).markup(" purpose=\"current_iteration\"/>");
        }
        entry("<output", -1, ids.ofResult(loop.conditionResult())).markup(" purpose=\"execution_condition\"/>");
    }

    private void backEdges(PortMap ports, LayerIds ids) throws IOException {
        xml.markup("\t<back_edges>");
        for (PortMap.In in : ports.inputs()) {
            if (in instanceof PortMap.Carried carried) {
                xml.markup("<edge").attribute("from-layer", ids.ofResult(carried.result()));
                xml.attribute("to-layer", in.parameter()).markup("/>");
            }
        }
        xml.markup("</back_edges>\n");
    }

    private XmlOut entry(String start, int port, int layer) throws IOException {
        return xml.markup(start).attribute("external_port_id", port).attribute("internal_layer_id", layer);
    }

    private void slicing(Slicing slicing, Model.Port part) throws IOException {
        // The CPU plugin takes an axis of -1 to mean that nothing is sliced.
        int rank = part.shape().hasRank() ? Math.max(part.shape().rank(), 1) : 0;
        xml.attribute("axis", slicing.axis() < 0 ? slicing.axis() + rank : slicing.axis());
        xml.attribute("start", slicing.start()).attribute("end", slicing.end());
        xml.attribute("stride", slicing.stride()).attribute("part_size", slicing.partSize());
    }
}
