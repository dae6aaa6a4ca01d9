package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;

/// Writes the parts of a `<layer>`.
final class LayerXml {
    private final XmlOut xml;

    LayerXml(XmlOut xml) {
        this.xml = xml;
    }

    /// Writes the start tag, all but its closing bracket.
    void start(int id, String name, String type, String version) throws IOException {
        xml.markup("<layer id=\"").number(id).markup("\" name=\"").text(name);
        xml.markup("\" type=\"")
                .text(type)
                .markup("\" version=\"")
                .text(version)
                .markup("\"");
    }

    /// Writes every attribute, since Intel's reader has defaults of its own for missing ones.
    void data(Node node) throws IOException {
        var spelled = new LinkedHashMap<String, String>();
        List<Attribute> attributes = node.type().attributes();
        if (!attributes.isEmpty()) {
            var slots = node.type().slots(node.op());
            int slot = node.type().ports().size();
            for (Attribute attribute : attributes) {
                Object value = Objects.requireNonNull(slots[slot++]);
                if (attribute.isPlain()) {
                    spelled.put(attribute.name(), Attribute.spell(value));
                }
            }
        }
        node.op().adjustIr(spelled);
        if (!spelled.isEmpty()) {
            xml.markup("\t<data").attributes(spelled).markup("/>\n");
        }
    }

    void constant(TensorType type, NdArray value, long offset) throws IOException {
        xml.markup("\t<data element_type=\"").markup(type.type().irName()).markup("\" shape=\"");
        for (int axis = 0; axis < type.shape().rank(); axis++) {
            xml.markup(axis == 0 ? "" : ",").number(type.shape().dim(axis).value());
        }
        xml.markup("\" offset=\"").number(offset);
        xml.markup("\" size=\"").number(value.byteSize()).markup("\"/>\n");
    }

    void port(int id, TensorType type, List<String> names, List<RtInfo> info) throws IOException {
        xml.markup("<port id=\"")
                .number(id)
                .markup("\" precision=\"")
                .markup(type.type().precisionName());
        if (!names.isEmpty()) {
            xml.markup("\" names=\"").text(TensorNames.join(names));
        }
        xml.markup("\">");
        Shape shape = type.shape();
        for (int axis = 0; shape.hasRank() && axis < shape.rank(); axis++) {
            Dim dim = shape.dim(axis);
            if (dim.isStatic()) {
                xml.markup("<dim>").number(dim.min()).markup("</dim>");
            } else {
                xml.markup("<dim>-1</dim>");
            }
        }
        info(info);
        xml.markup("</port>");
    }

    /// Writes an `<rt_info>`, unless there are no entries.
    void info(List<RtInfo> entries) throws IOException {
        if (!entries.isEmpty()) {
            element(RtInfo.group("rt_info", entries));
        }
    }

    private void element(RtInfo entry) throws IOException {
        xml.markup("<").text(entry.tag()).attributes(entry.attributes());
        if (entry.children().isEmpty()) {
            xml.markup("/>");
            return;
        }
        xml.markup(">");
        for (RtInfo child : entry.children()) {
            element(child);
        }
        xml.markup("</").text(entry.tag()).markup(">");
    }
}
