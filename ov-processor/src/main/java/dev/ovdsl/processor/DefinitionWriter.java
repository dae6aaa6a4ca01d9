package dev.ovdsl.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeSpec;
import dev.ovdsl.processor.OpModel.Attribute;
import dev.ovdsl.processor.OpModel.Component;
import dev.ovdsl.processor.OpModel.Group;
import dev.ovdsl.processor.OpModel.Port;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/// Writes an op's descriptor, and the library that finds a family's descriptors by name.
final class DefinitionWriter {
    private DefinitionWriter() {}

    static TypeSpec definition(OpModel op) {
        MethodSpec constructor = MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addStatement(
                        "super($S, $S, $S,\n$L,\n$L)",
                        op.name(),
                        op.irType(),
                        op.versions().getFirst(),
                        list(op.ports(), DefinitionWriter::describe),
                        list(op.attributes(), DefinitionWriter::describe))
                .build();
        return TypeSpec.classBuilder(op.definition())
                .addModifiers(FINAL)
                .superclass(Names.DEFINITION)
                .addField(FieldSpec.builder(Names.DEFINITION, "INSTANCE", STATIC, FINAL)
                        .initializer("new $T()", op.definition())
                        .build())
                .addMethod(constructor)
                .addMethod(make(op))
                .addMethod(slots(op))
                .build();
    }

    static TypeSpec library(Family family) {
        MethodSpec.Builder type = override("type").returns(Names.DEFINITION).addParameter(int.class, "index");
        type.addCode("return switch (index) {\n$>");
        for (int i = 0; i < family.ops().size(); i++) {
            type.addStatement("case $L -> $T.INSTANCE", i, family.ops().get(i).definition());
        }
        type.addStatement("default -> throw new $T(index)", IndexOutOfBoundsException.class)
                .addCode("$<};\n");
        MethodSpec listings = override("listings")
                .returns(ParameterizedTypeName.get(ClassName.get(List.class), Names.LISTING))
                .addStatement("return $L", list(family.ops(), DefinitionWriter::listing))
                .build();
        return TypeSpec.classBuilder(family.library())
                .addJavadoc("Registers the ops of this package.\n")
                .addModifiers(PUBLIC, FINAL)
                .superclass(Names.GENERATED_LIBRARY)
                .addMethod(MethodSpec.constructorBuilder()
                        .addJavadoc("For the service loader.\n")
                        .addModifiers(PUBLIC)
                        .build())
                .addMethod(listings)
                .addMethod(type.build())
                .build();
    }

    private static MethodSpec make(OpModel op) {
        return override("make")
                .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                        .addMember("value", "$S", "unchecked")
                        .build())
                .returns(Names.OPERATION)
                .addParameter(Object[].class, "slots")
                .addStatement("return new $T($L)", op.record(), joined(op.components(), one -> fromSlots(op, one)))
                .build();
    }

    private static CodeBlock fromSlots(OpModel op, Component component) {
        int slot = op.slots().indexOf(component);
        return switch (component) {
            case Port port when port.variadic() -> CodeBlock.of("($T<$T>) slots[$L]", List.class, Names.OUTPUT, slot);
            case Port _ -> CodeBlock.of("($T) slots[$L]", Names.OUTPUT, slot);
            case Attribute attribute ->
                CodeBlock.of("($T) slots[$L]", attribute.type().box(), slot);
            case Group group ->
                CodeBlock.of("new $T($L)", group.type(), joined(group.attributes(), one -> fromSlots(op, one)));
        };
    }

    private static MethodSpec slots(OpModel op) {
        var getters = new ArrayList<String>();
        op.ports().forEach(port -> getters.add(port.javaName()));
        for (Component component : op.components()) {
            switch (component) {
                case Port _ -> {}
                case Attribute attribute -> getters.add(attribute.javaName());
                case Group group ->
                    group.attributes().forEach(member -> getters.add(group.javaName() + "()." + member.javaName()));
            }
        }
        return override("slots")
                .returns(Object[].class)
                .addParameter(Names.OPERATION, "operation")
                .addStatement("var op = ($T) operation", op.record())
                .addStatement("return new Object[] {$L}", joined(getters, getter -> CodeBlock.of("op.$L()", getter)))
                .build();
    }

    private static CodeBlock describe(Port port) {
        return CodeBlock.of(
                "new $T($S, $T.$L, $S, $L, $T.Arity.$L, $S, $L)",
                Names.INPUT_PORT,
                port.irName(),
                Names.ACCEPTS,
                port.accepts(),
                port.variable(),
                list(port.ranks(), rank -> CodeBlock.of("$L", rank)),
                Names.INPUT_PORT,
                port.arity(),
                port.fallback(),
                port.fileFallback());
    }

    private static CodeBlock describe(Attribute attribute) {
        return CodeBlock.of(
                "new $T($S, $T.class, $L, $S)",
                Names.ATTRIBUTE,
                attribute.irName(),
                attribute.element().box(),
                attribute.isList(),
                attribute.fallback());
    }

    private static CodeBlock listing(OpModel op) {
        CodeBlock versions = list(op.versions(), version -> CodeBlock.of("$S", version));
        return CodeBlock.of("new $T($S, $S, $L, $L)", Names.LISTING, op.name(), op.irType(), versions, op.legacy());
    }

    private static MethodSpec.Builder override(String name) {
        return MethodSpec.methodBuilder(name).addAnnotation(Override.class).addModifiers(PUBLIC);
    }

    private static <T> CodeBlock list(List<T> items, Function<T, CodeBlock> code) {
        return CodeBlock.of("$T.of($L)", List.class, joined(items, code));
    }

    private static <T> CodeBlock joined(List<T> items, Function<T, CodeBlock> code) {
        return CodeBlock.join(items.stream().map(code).toList(), ",$W");
    }
}
