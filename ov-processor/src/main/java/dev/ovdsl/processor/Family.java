package dev.ovdsl.processor;

import com.palantir.javapoet.ClassName;
import java.util.List;

/// The ops of one package.
record Family(String packageName, String doc, List<OpModel> ops) {
    String title() {
        return Names.capitalize(packageName.substring(packageName.lastIndexOf('.') + 1));
    }

    ClassName factories() {
        return ClassName.get(packageName, title() + "Ops");
    }

    ClassName library() {
        return ClassName.get(packageName, title() + "Library");
    }

    List<OpModel> callable() {
        return ops.stream().filter(op -> !op.legacy()).toList();
    }
}
