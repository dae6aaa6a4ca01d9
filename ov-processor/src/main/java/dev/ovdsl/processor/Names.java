package dev.ovdsl.processor;

import com.palantir.javapoet.ClassName;
import java.util.Locale;
import javax.lang.model.SourceVersion;

/// The classes that generated code refers to, and changes of letter case.
final class Names {
    static final String OPS = "dev.ovdsl.ops";
    static final String DEFINE = OPS + ".define";

    static final ClassName OUTPUT = ClassName.get(OPS, "Output");
    static final ClassName OPERATION = ClassName.get(OPS, "Operation");
    static final ClassName SINGLE_OUTPUT_OP = ClassName.get(OPS, "SingleOutputOp");
    static final ClassName INPUT_PORT = ClassName.get(OPS, "InputPort");
    static final ClassName ACCEPTS = ClassName.get(OPS, "Accepts");
    static final ClassName ATTRIBUTE = ClassName.get(OPS, "Attribute");
    static final ClassName LISTING = ClassName.get(OPS, "OpLibrary", "Listing");
    static final ClassName DEFINITION = ClassName.get(DEFINE, "Definition");
    static final ClassName GENERATED_LIBRARY = ClassName.get(DEFINE, "GeneratedLibrary");
    static final ClassName OPTIONS = ClassName.get(DEFINE, "Options");

    private Names() {}

    static String capitalize(String name) {
        return name.isEmpty() ? name : Character.toUpperCase(name.charAt(0)) + name.substring(1);
    }

    /// A method's name for a record: `MatMul` gives `matMul`, and `If` gives `ifOp`.
    static String methodName(String typeName) {
        String name = Character.toLowerCase(typeName.charAt(0)) + typeName.substring(1);
        return SourceVersion.isKeyword(name) ? name + "Op" : name;
    }

    static String snakeCase(String name) {
        return name.replaceAll("([a-z0-9])([A-Z])", "$1_$2").toLowerCase(Locale.ROOT);
    }
}
