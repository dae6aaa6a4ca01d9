package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.opset.control.Assign;
import dev.ovdsl.ops.opset.control.ReadValue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/// Finds what the IR cannot hold, before any file is touched.
final class Writable {
    private static final Pattern XML_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{Nd}_.-]*");

    private final Map<String, ReadValue> variables = new HashMap<>();
    private final List<Assign> assigns = new ArrayList<>();

    private Writable() {}

    static void check(Model model) {
        try {
            XmlOut.check(model.name());
            var writable = new Writable();
            writable.checkGraph(model);
            writable.assigns.forEach(writable::checkAssign);
        } catch (Problem problem) {
            throw new OvException("Cannot write the model \"" + model.name() + "\": " + problem.getMessage());
        }
    }

    private void checkGraph(Model model) {
        for (Model.Port input : model.inputs()) {
            XmlOut.check(input.name());
            XmlOut.check(input.shape().toString());
        }
        model.outputs().forEach(output -> XmlOut.check(output.name()));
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
            if (node.op() instanceof ReadValue variable) {
                XmlOut.check(variable.variableShape().toString());
                variables.put(variable.variableId(), variable);
            } else if (node.op() instanceof Assign assign) {
                assigns.add(assign);
            }
        }
    }

    /// Intel's reader says only `map::at` about an Assign without a ReadValue.
    private void checkAssign(Assign assign) {
        String id = assign.variableId();
        Problem.orFail(variables.get(id), "the variable \"%s\" is assigned, but nothing uses its value", id)
                .checkHolds("the assigned value", assign.newValue());
    }

    private void checkAttributes(Node node) {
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
            TensorNames.check(port.names());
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
