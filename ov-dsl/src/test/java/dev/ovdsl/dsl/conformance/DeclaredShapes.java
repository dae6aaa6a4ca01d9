package dev.ovdsl.dsl.conformance;

import static java.util.stream.Collectors.groupingBy;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Compares what we infer with the types and sizes on a file's output ports, which the reader itself ignores. */
final class DeclaredShapes {
    private DeclaredShapes() {}

    static List<String> differences(Path xml, Model model) throws Exception {
        Element net = DocumentBuilderFactory.newDefaultInstance()
                .newDocumentBuilder()
                .parse(xml.toFile())
                .getDocumentElement();
        var differences = new ArrayList<String>();
        compare(net, model, differences);
        return differences;
    }

    private static void compare(Element graph, Model model, List<String> differences) {
        Map<String, List<Element>> layers =
                children(graph, "layers", "layer").stream().collect(groupingBy(layer -> layer.getAttribute("name")));
        for (Node node : model.nodes()) {
            List<Element> namesakes = layers.get(node.name());
            if (namesakes.stream().noneMatch(layer -> agrees(layer, node))) {
                List<String> declared = children(namesakes.getFirst(), "output", "port").stream()
                        .map(port -> port.getAttribute("precision") + sizes(port))
                        .toList();
                differences.add(node.outputs() + " is declared as " + declared);
            }
            node.attributes().forEach((name, value) -> {
                if (value instanceof Model body) {
                    compare(children(namesakes.getFirst(), name).getFirst(), body, differences);
                }
            });
        }
    }

    private static boolean agrees(Element layer, Node node) {
        List<Element> ports = children(layer, "output", "port");
        return ports.size() <= node.outputs().size()
                && IntStream.range(0, ports.size())
                        .allMatch(i -> agrees(ports.get(i), node.outputs().get(i)));
    }

    /** We may know more than the file says, but not less. A port with no sizes is a scalar or has no known rank. */
    private static boolean agrees(Element port, Output value) {
        List<Long> sizes = sizes(port);
        Shape shape = value.shape();
        return port.getAttribute("precision").equals(value.type().precisionName())
                && (sizes.isEmpty() || (shape.hasRank() && shape.rank() == sizes.size()))
                && IntStream.range(0, sizes.size())
                        .allMatch(
                                axis -> sizes.get(axis) == -1 || shape.dim(axis).is(sizes.get(axis)));
    }

    private static List<Long> sizes(Element port) {
        return children(port, "dim").stream()
                .map(dim -> Long.valueOf(dim.getTextContent()))
                .toList();
    }

    private static List<Element> children(Element parent, String group, String tag) {
        return children(parent, group).stream()
                .flatMap(child -> children(child, tag).stream())
                .toList();
    }

    private static List<Element> children(Element parent, String tag) {
        NodeList all = parent.getChildNodes();
        return IntStream.range(0, all.getLength())
                .mapToObj(all::item)
                .filter(child -> child.getNodeName().equals(tag))
                .map(Element.class::cast)
                .toList();
    }
}
