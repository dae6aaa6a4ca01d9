package dev.ovdsl.ops.ir;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import dev.ovdsl.ops.Problem;
import java.lang.foreign.MemorySegment;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import org.codehaus.stax2.XMLInputFactory2;
import org.codehaus.stax2.XMLStreamReader2;
import org.jspecify.annotations.Nullable;

/// A cursor over the elements of an XML document. It refuses a DTD, and so every entity of the document's own.
final class XmlIn {
    /// How deep elements may nest: three levels for each body, and room for `rt_info`.
    static final int MAX_DEPTH = 256;

    /// The parser's table of names slows down with the square of their number.
    static final int MAX_NAMES = 20_000;

    private final Set<String> names = new HashSet<>();
    private final String[] recentNames = new String[1024];
    private final XmlSource source;
    private final XMLStreamReader2 reader;
    private int depth;
    private boolean hasPrefixes;

    XmlIn(MemorySegment document) throws XMLStreamException {
        var factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        // A lazy parser would report bad text later, with an unchecked exception.
        factory.setProperty(XMLInputFactory2.P_LAZY_PARSING, false);
        source = new XmlSource(document);
        reader = (XMLStreamReader2) factory.createXMLStreamReader(source);
    }

    /// Moves into the next child of the current element, or else past its end and returns false.
    boolean nextChild() throws XMLStreamException {
        while (true) {
            source.startPiece();
            switch (reader.next()) {
                case XMLStreamConstants.START_ELEMENT -> {
                    if (++depth > MAX_DEPTH) {
                        throw Problem.of("elements nest more than %d deep", MAX_DEPTH);
                    }
                    countNames();
                    return true;
                }
                case XMLStreamConstants.END_ELEMENT, XMLStreamConstants.END_DOCUMENT -> {
                    depth--;
                    return false;
                }
                case XMLStreamConstants.DTD -> throw Problem.of("an IR file has no DOCTYPE, and this one is refused");
                case XMLStreamConstants.PROCESSING_INSTRUCTION -> count(reader.getPITarget());
                default -> {}
            }
        }
    }

    private void countNames() {
        count(reader.getPrefixedName());
        for (int i = reader.getNamespaceCount() - 1; i >= 0; i--) {
            count("xmlns:" + reader.getNamespacePrefix(i));
            hasPrefixes = true;
        }
        for (int i = reader.getAttributeCount() - 1; i >= 0; i--) {
            String name = reader.getAttributeLocalName(i);
            count(hasPrefixes ? reader.getAttributePrefix(i) + ":" + name : name);
        }
    }

    // The parser gives the same string for the same name, so nearly every call ends at the comparison.
    private void count(String name) {
        int slot = name.hashCode() & (recentNames.length - 1);
        if (recentNames[slot] != name) {
            recentNames[slot] = name;
            names.add(name);
            Problem.require(
                    names.size() <= MAX_NAMES, "its tags and attributes have more than %d different names", MAX_NAMES);
        }
    }

    /// Moves into the next child called `tag`, skipping others.
    boolean nextChild(String tag) throws XMLStreamException {
        while (nextChild()) {
            if (tag().equals(tag)) {
                return true;
            }
            skip();
        }
        return false;
    }

    /// Moves past the end of the current element.
    void skip() throws XMLStreamException {
        int inside = depth;
        while (depth >= inside) {
            nextChild();
        }
    }

    /// The text of the current element, which this leaves.
    String text() throws XMLStreamException {
        depth--;
        return reader.getElementText();
    }

    String tag() {
        return reader.getLocalName();
    }

    /// The line on which the last tag ended.
    int line() {
        return reader.getLocationInfo().getCurrentLocation().getLineNumber();
    }

    @Nullable
    String optional(String attribute) {
        return reader.getAttributeValue(null, attribute);
    }

    String required(String attribute) {
        String value = optional(attribute);
        if (value == null) {
            throw Problem.of("<%s> has no %s", tag(), attribute);
        }
        return value;
    }

    int integer(String attribute) {
        long value = whole(attribute, required(attribute));
        if (value != (int) value) {
            throw Problem.of("%s is out of range: %d", attribute, value);
        }
        return (int) value;
    }

    long number(String attribute, long fallback) {
        String text = optional(attribute);
        return text == null ? fallback : whole(attribute, text);
    }

    Map<String, String> attributes() {
        int count = reader.getAttributeCount();
        if (count == 1) {
            return Map.of(reader.getAttributeLocalName(0), reader.getAttributeValue(0));
        }
        var all = LinkedHashMap.<String, String>newLinkedHashMap(count);
        for (int i = 0; i < count; i++) {
            all.put(reader.getAttributeLocalName(i), reader.getAttributeValue(i));
        }
        return all;
    }

    static long whole(String what, String text) {
        try {
            return Long.parseLong(text.strip());
        } catch (NumberFormatException _) {
            throw Problem.of("%s must be a whole number, not \"%s\"", what, text);
        }
    }
}
