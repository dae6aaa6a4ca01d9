package dev.ovdsl.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// All that an op record declares.
///
/// @param versions the IR versions that are read as this op; the first is written
/// @param outputs the names of several outputs; empty if there is one, or if their number varies
/// @param components the record's components, in its own order
record OpModel(
        ClassName record,
        String name,
        String irType,
        List<String> versions,
        boolean legacy,
        boolean singleOutput,
        List<String> outputs,
        String doc,
        List<Component> components) {

    /// A component of an op's record.
    sealed interface Component {
        String javaName();
    }

    /// A port or an attribute: what fills one slot.
    sealed interface Slot extends Component {
        String irName();

        String doc();

        @Nullable
        String fallback();

        boolean required();
    }

    /// `accepts` and `arity` are the names of enum constants.
    record Port(
            String javaName,
            String irName,
            String doc,
            @Nullable String fallback,
            @Nullable Integer fileFallback,
            String accepts,
            String variable,
            List<Integer> ranks,
            String arity)
            implements Slot {
        @Override
        public boolean required() {
            return fallback == null && !arity.equals("OPTIONAL");
        }

        boolean variadic() {
            return arity.equals("VARIADIC");
        }
    }

    /// `element` is the type itself, or the elements' type for a list; `choices` are an enum's constants.
    record Attribute(
            String javaName,
            String irName,
            String doc,
            @Nullable String fallback,
            TypeName type,
            TypeName element,
            List<String> choices)
            implements Slot {
        @Override
        public boolean required() {
            return fallback == null;
        }

        boolean isList() {
            return !type.equals(element);
        }
    }

    /// A record of attributes that several ops share.
    record Group(String javaName, ClassName type, List<Attribute> attributes) implements Component {}

    String javaName() {
        return record.simpleName();
    }

    ClassName definition() {
        return ClassName.get(record.packageName(), javaName() + "Definition");
    }

    List<Port> ports() {
        return components.stream()
                .filter(Port.class::isInstance)
                .map(Port.class::cast)
                .toList();
    }

    List<Attribute> attributes() {
        return components.stream()
                .flatMap(component -> switch (component) {
                    case Port _ -> Stream.<Attribute>empty();
                    case Attribute attribute -> Stream.of(attribute);
                    case Group group -> group.attributes().stream();
                })
                .toList();
    }

    List<Slot> slots() {
        var slots = new ArrayList<Slot>(ports());
        slots.addAll(attributes());
        return slots;
    }
}
