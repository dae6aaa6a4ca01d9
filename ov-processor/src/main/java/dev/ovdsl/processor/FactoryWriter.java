package dev.ovdsl.processor;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.WildcardTypeName;
import dev.ovdsl.processor.OpModel.Attribute;
import dev.ovdsl.processor.OpModel.Port;
import dev.ovdsl.processor.OpModel.Slot;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/// Writes the typed factories of one op: required arguments by position, and all others in a trailing lambda.
record FactoryWriter(Family family, OpModel op) {
    private static final ClassName LIST = ClassName.get(List.class);
    private static final ClassName OBJECT = ClassName.get(Object.class);

    static TypeSpec factories(Family family) {
        TypeSpec.Builder type = TypeSpec.classBuilder(family.factories())
                .addJavadoc("$L\n\n<p>An input is a tensor or a literal.\n", DocComment.toHtml(family.doc()))
                .addModifiers(PUBLIC, FINAL)
                .addMethod(MethodSpec.constructorBuilder().addModifiers(PRIVATE).build());
        family.callable().forEach(op -> new FactoryWriter(family, op).addTo(type));
        return type.build();
    }

    private void addTo(TypeSpec.Builder type) {
        CodeBlock slots = CodeBlock.of(
                "new Object[] {$L}",
                String.join(
                        ", ",
                        op.slots().stream()
                                .map(slot -> slot.required() ? slot.javaName() : "null")
                                .toList()));
        type.addMethod(finish(start(), CodeBlock.of("$L, null", slots)));
        type.addMethod(finish(
                start().addParameter(ParameterizedTypeName.get(ClassName.get(Consumer.class), optionsType()), "options")
                        .addJavadoc("@param options sets the node's name and the optional arguments\n"),
                CodeBlock.of("new $T($L), options", optionsType(), slots)));
        if (hasOptions()) {
            type.addType(options());
        }
        if (!op.outputs().isEmpty()) {
            type.addType(outputsRecord());
        }
    }

    private MethodSpec.Builder start() {
        MethodSpec.Builder method = MethodSpec.methodBuilder(Names.methodName(op.javaName()))
                .addJavadoc("$L\n\n", DocComment.toHtml(op.doc()))
                .addModifiers(PUBLIC, STATIC);
        for (Slot slot : op.slots()) {
            if (slot.required()) {
                method.addParameter(parameterType(slot), slot.javaName());
                if (!slot.doc().isEmpty()) {
                    method.addJavadoc("@param $L $L\n", slot.javaName(), DocComment.toHtml(slot.doc()));
                }
            }
        }
        return method;
    }

    private MethodSpec finish(MethodSpec.Builder method, CodeBlock arguments) {
        CodeBlock call = CodeBlock.of("$T.INSTANCE.invoke($L)", op.definition(), arguments);
        if (op.singleOutput()) {
            return method.returns(Names.OUTPUT)
                    .addStatement("return $L.getFirst()", call)
                    .build();
        }
        if (op.outputs().isEmpty()) {
            return method.returns(ParameterizedTypeName.get(LIST, Names.OUTPUT))
                    .addStatement("return $L", call)
                    .build();
        }
        List<String> each = IntStream.range(0, op.outputs().size())
                .mapToObj(index -> "results.get(" + index + ")")
                .toList();
        return method.returns(outputsType())
                .addStatement("var results = $L", call)
                .addStatement("return new $T($L)", outputsType(), String.join(", ", each))
                .build();
    }

    private TypeSpec options() {
        TypeSpec.Builder type = TypeSpec.classBuilder(optionsType())
                .addJavadoc("The optional arguments of $L.\n", op.name())
                .addModifiers(PUBLIC, STATIC, FINAL)
                .superclass(ParameterizedTypeName.get(Names.OPTIONS, optionsType()))
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addParameter(Object[].class, "slots")
                        .addStatement("super(slots)")
                        .build());
        for (Slot slot : op.slots()) {
            if (!slot.required()) {
                type.addMethod(setter(slot, parameterType(slot)).build());
                if (slot instanceof Attribute list && list.isList()) {
                    TypeName element =
                            list.element().isBoxedPrimitive() ? list.element().unbox() : list.element();
                    type.addMethod(
                            setter(slot, ArrayTypeName.of(element)).varargs().build());
                }
            }
        }
        return type.build();
    }

    private MethodSpec.Builder setter(Slot slot, TypeName parameter) {
        String meaning = slot.doc().isEmpty() ? "" : ": " + DocComment.toHtml(slot.doc());
        String fallback = slot.fallback() == null ? "" : " By default <code>" + slot.fallback() + "</code>.";
        return MethodSpec.methodBuilder(slot.javaName())
                .addJavadoc("Sets <code>$L</code>$L.$L\n", slot.irName(), meaning, fallback)
                .addModifiers(PUBLIC)
                .returns(optionsType())
                .addParameter(parameter, "value")
                .addStatement("return set($L, value)", op.slots().indexOf(slot));
    }

    private TypeSpec outputsRecord() {
        MethodSpec.Builder components = MethodSpec.constructorBuilder();
        op.outputs().forEach(output -> components.addParameter(Names.OUTPUT, output));
        return TypeSpec.recordBuilder(outputsType())
                .addJavadoc("The outputs of $L.\n", op.name())
                .addModifiers(PUBLIC)
                .recordConstructor(components.build())
                .build();
    }

    private static TypeName parameterType(Slot slot) {
        return switch (slot) {
            case Port port ->
                port.variadic() ? ParameterizedTypeName.get(LIST, WildcardTypeName.subtypeOf(OBJECT)) : OBJECT;
            // So that List.of(3, 3) serves for a list of longs.
            case Attribute list
            when list.isList() && isNumber(list.element()) ->
                ParameterizedTypeName.get(LIST, WildcardTypeName.subtypeOf(Number.class));
            case Attribute attribute -> attribute.type();
        };
    }

    private static boolean isNumber(TypeName type) {
        return type.isBoxedPrimitive() && !type.unbox().equals(TypeName.BOOLEAN);
    }

    private boolean hasOptions() {
        return !op.slots().stream().allMatch(Slot::required);
    }

    private ClassName optionsType() {
        return hasOptions()
                ? family.factories().nestedClass(op.javaName() + "Options")
                : Names.OPTIONS.nestedClass("NameOnly");
    }

    private ClassName outputsType() {
        return family.factories().nestedClass(op.javaName() + "Outputs");
    }
}
