package dev.ovdsl.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import dev.ovdsl.processor.OpModel.Attribute;
import dev.ovdsl.processor.OpModel.Component;
import dev.ovdsl.processor.OpModel.Group;
import dev.ovdsl.processor.OpModel.Port;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import org.jspecify.annotations.Nullable;

/// Reads an op's record into an [OpModel], and refuses declarations that cannot work.
final class OpReader {
    private static final Set<String> STANDALONE = Set.of("INDEX", "MASK", "BOOLEAN", "STRING");
    private static final Set<String> NARROW = Set.of("Float", "Short", "Byte", "Character");

    private final Elements elements;
    private final Types types;

    OpReader(ProcessingEnvironment environment) {
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
    }

    OpModel read(Element element) throws InvalidOp {
        if (element.getKind() != ElementKind.RECORD || !is(element, Names.OPERATION)) {
            throw new InvalidOp("An @Op must be a record that implements Operation", element);
        }
        var record = (TypeElement) element;
        Annotation op = annotation(record, "Op").orElseThrow();
        DocComment doc = DocComment.parse(elements.getDocComment(record));
        var components = new ArrayList<Component>();
        for (RecordComponentElement component : record.getRecordComponents()) {
            components.add(component(component, doc));
        }
        String name = op.text("name").isEmpty() ? record.getSimpleName().toString() : op.text("name");
        var versions = new ArrayList<String>();
        versions.add(op.text("opset").equals("0") ? op.text("version") : "opset" + op.text("opset"));
        op.texts("alsoReads").forEach(older -> versions.add("opset" + older));
        var model = new OpModel(
                ClassName.get(record),
                name,
                op.text("type").isEmpty() ? name : op.text("type"),
                versions,
                Boolean.parseBoolean(op.text("legacy")),
                is(record, Names.SINGLE_OUTPUT_OP),
                op.texts("outputs"),
                doc.text(),
                components);
        check(model, record);
        return model;
    }

    String packageDoc(String name) {
        return DocComment.parse(elements.getDocComment(elements.getPackageElement(name)))
                .text();
    }

    private static void check(OpModel op, Element record) throws InvalidOp {
        List<Port> ports = op.ports();
        for (int i = 1; i < ports.size(); i++) {
            Port before = ports.get(i - 1);
            if (before.variadic()
                    || (before.arity().equals("OPTIONAL") && ports.get(i).required())) {
                throw new InvalidOp("Optional ports follow the required ones, and a variadic port is the last", record);
            }
        }
        var names = new HashSet<>(Set.of("name"));
        for (OpModel.Slot slot : op.slots()) {
            if (!names.add(slot.irName())) {
                throw new InvalidOp(
                        "\"" + slot.irName() + "\" is taken, by the node's name or another component", record);
            }
        }
    }

    private Component component(RecordComponentElement component, DocComment doc) throws InvalidOp {
        TypeMirror type = component.asType();
        if (TypeName.get(elementOf(type)).withoutAnnotations().equals(Names.OUTPUT)) {
            return port(component, doc);
        }
        if (types.asElement(type) instanceof TypeElement group
                && annotation(group, "Attributes").isPresent()) {
            DocComment groupDoc = DocComment.parse(elements.getDocComment(group));
            var attributes = new ArrayList<Attribute>();
            for (RecordComponentElement member : group.getRecordComponents()) {
                attributes.add(attribute(member, groupDoc));
            }
            return new Group(component.getSimpleName().toString(), ClassName.get(group), attributes);
        }
        return attribute(component, doc);
    }

    private Port port(RecordComponentElement component, DocComment doc) throws InvalidOp {
        String name = component.getSimpleName().toString();
        Optional<Annotation> in = annotation(component, "In");
        String accepts = in.map(given -> given.text("value")).orElse("T");
        String variable = in.map(given -> given.text("variable")).orElse("T");
        boolean nullable = component.asType().getAnnotationMirrors().stream()
                .anyMatch(mirror -> mirror.getAnnotationType().toString().endsWith(".Nullable"));
        return new Port(
                name,
                irName(component),
                doc.param(name),
                fallback(component),
                annotation(component, "Default")
                        .map(given -> given.text("inFiles"))
                        .filter(text -> !text.isEmpty())
                        .map(Integer::valueOf)
                        .orElse(null),
                accepts,
                variable.equals("T") && STANDALONE.contains(accepts) ? "" : variable,
                in.isPresent() ? ranks(in.get(), component) : List.of(),
                isList(component.asType()) ? "VARIADIC" : nullable ? "OPTIONAL" : "ONE");
    }

    private static List<Integer> ranks(Annotation in, RecordComponentElement component) throws InvalidOp {
        int rank = Integer.parseInt(in.text("rank"));
        int max = Integer.parseInt(in.text("maxRank"));
        if (max < 0) {
            return rank < 0 ? List.of() : List.of(rank);
        }
        if (max < rank) {
            throw new InvalidOp("A port's maxRank cannot be below its rank", component);
        }
        return IntStream.rangeClosed(Math.max(rank, 0), max).boxed().toList();
    }

    private Attribute attribute(RecordComponentElement component, DocComment doc) throws InvalidOp {
        String name = component.getSimpleName().toString();
        TypeMirror elementType = elementOf(component.asType());
        TypeName element = TypeName.get(elementType);
        if (!(element.box() instanceof ClassName boxed) || NARROW.contains(boxed.simpleName())) {
            throw new InvalidOp(
                    "An attribute is an int, long, double, boolean, String, enum, or a List of one", component);
        }
        List<String> choices = types.asElement(elementType) instanceof TypeElement declared
                ? declared.getEnclosedElements().stream()
                        .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                        .map(member -> member.getSimpleName().toString())
                        .toList()
                : List.of();
        TypeName type = TypeName.get(component.asType());
        return new Attribute(name, irName(component), doc.param(name), fallback(component), type, element, choices);
    }

    private String irName(RecordComponentElement component) {
        return annotation(component, "IrName")
                .map(given -> given.text("value"))
                .orElse(Names.snakeCase(component.getSimpleName().toString()));
    }

    private @Nullable String fallback(RecordComponentElement component) {
        return annotation(component, "Default")
                .map(given -> given.text("value"))
                .orElse(null);
    }

    private Optional<Annotation> annotation(Element element, String simpleName) {
        return Annotation.on(element, simpleName, elements);
    }

    private boolean is(Element record, ClassName supertype) {
        return types.isSubtype(
                record.asType(),
                elements.getTypeElement(supertype.canonicalName()).asType());
    }

    private static boolean isList(TypeMirror type) {
        return TypeName.get(type) instanceof ParameterizedTypeName generic
                && generic.rawType().equals(ClassName.get(List.class));
    }

    private static TypeMirror elementOf(TypeMirror type) {
        return isList(type) ? ((DeclaredType) type).getTypeArguments().getFirst() : type;
    }
}
