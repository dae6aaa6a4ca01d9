package dev.ovdsl.processor;

import com.palantir.javapoet.ClassName;
import dev.ovdsl.processor.OpModel.Attribute;
import dev.ovdsl.processor.OpModel.Port;
import dev.ovdsl.processor.OpModel.Slot;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/// Writes the reference pages, in Markdown.
final class ReferenceWriter {
    private ReferenceWriter() {}

    static String index(List<Family> families) {
        var page = new StringBuilder("# Op reference\n");
        for (Family family : families) {
            String links = family.callable().stream()
                    .map(op -> "[%1$s](%1$s.md)".formatted(op.name()))
                    .collect(Collectors.joining(", "));
            page.append("\n## %s\n\n%s\n\n%s\n".formatted(family.title(), family.doc(), links));
        }
        return page.toString();
    }

    static String page(Family family, OpModel op) {
        var arguments = new ArrayList<String>();
        op.slots().stream().filter(Slot::required).forEach(slot -> arguments.add(slot.javaName()));
        arguments.add("options");
        String results = op.singleOutput()
                ? "one `Output`"
                : op.outputs().isEmpty()
                        ? "a `List<Output>`"
                        : "a record of `" + String.join("`, `", op.outputs()) + "`";
        var page = new StringBuilder("""
                # %s

                %s

                `%s.%s(%s)` returns %s. The options may be left out.

                In the IR: type `%s`, version `%s`.

                | Name | In Java | Takes | Default | Meaning |
                |---|---|---|---|---|
                """.formatted(
                        op.name(),
                        op.doc(),
                        family.factories(),
                        Names.methodName(op.javaName()),
                        String.join(", ", arguments),
                        results,
                        op.irType(),
                        String.join("`, also read from `", op.versions())));
        for (Slot slot : op.slots()) {
            page.append("| `%s` | `%s` | %s | %s | %s |\n"
                    .formatted(
                            slot.irName(),
                            slot.javaName(),
                            takes(slot),
                            fallback(slot),
                            slot.doc().replace("|", "\\|")));
        }
        return page.toString();
    }

    private static String takes(Slot slot) {
        return switch (slot) {
            case Port port ->
                (port.variadic() ? "inputs: " : "input: ")
                        + (port.accepts().equals("T")
                                ? "any type"
                                : port.accepts().toLowerCase(Locale.ROOT).replace('_', ' '))
                        + (port.variable().isEmpty() ? "" : " (" + port.variable() + ")")
                        + (port.ranks().isEmpty() ? "" : ", rank " + port.ranks());
            case Attribute attribute -> (attribute.isList() ? "list of " : "") + kind(attribute);
        };
    }

    private static String kind(Attribute attribute) {
        String type = attribute.element() instanceof ClassName name
                ? name.simpleName()
                : attribute.element().toString();
        boolean listed = !attribute.choices().isEmpty() && !type.equals("ElementType");
        return listed ? type + ": " + String.join(", ", attribute.choices()) : type;
    }

    private static String fallback(Slot slot) {
        String fallback = slot.fallback();
        if (fallback == null) {
            return slot.required() ? "required" : "none";
        }
        return fallback.isEmpty() ? "empty" : "`" + fallback + "`";
    }
}
