package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Scope;
import java.util.List;
import java.util.regex.Pattern;

/// Finds what the IR cannot hold, before any file is touched.
final class Writable {
    private static final Pattern XML_NAME = Pattern.compile("[\\p{L}_:][\\p{L}\\p{Nd}_:.-]*");

    private Writable() {}

    static void check(Model model) {
        try {
            XmlOut.check(model.name());
            checkGraph(model);
        } catch (Problem problem) {
            throw new OvException("Cannot write the model \"" + model.name() + "\": " + problem.getMessage());
        }
    }

    private static void checkGraph(Model model) {
        for (Model.Port input : model.inputs()) {
            TensorNames.check(input.name());
            XmlOut.check(input.shape().toString());
        }
        model.outputs().forEach(output -> TensorNames.check(output.name()));
        checkInfo(model.info());
        Scope checked = null;
        for (Node node : model.nodes()) {
            if (node.name() != null) {
                XmlOut.check(node.name());
            } else if (node.scope() != checked) {
                checked = node.scope();
                XmlOut.check(checked.path());
            }
            if (!node.metadata().isEmpty()) {
                checkMetadata(node.metadata());
            }
            checkAttributes(node);
        }
    }

    private static void checkAttributes(Node node) {
        for (Attribute attribute : node.type().attributes()) {
            if (attribute.type() == String.class || attribute.type() == Model.class) {
                switch (node.attributes().get(attribute.name())) {
                    case Model body -> checkGraph(body);
                    case Object text -> XmlOut.check(text.toString());
                    case null -> {}
                }
            }
        }
    }

    private static void checkMetadata(Metadata metadata) {
        checkInfo(metadata.node());
        metadata.inputs().forEach(port -> checkInfo(port.info()));
        for (Metadata.Port port : metadata.outputs()) {
            port.names().forEach(TensorNames::check);
            checkInfo(port.info());
        }
    }

    private static void checkInfo(List<RtInfo> entries) {
        for (RtInfo entry : entries) {
            checkName(entry.tag());
            entry.attributes().keySet().forEach(Writable::checkName);
            entry.attributes().values().forEach(XmlOut::check);
            checkInfo(entry.children());
        }
    }

    private static void checkName(String name) {
        Problem.require(XML_NAME.matcher(name).matches(), "\"%s\" in its rt_info is not a legal XML name", name);
    }
}
