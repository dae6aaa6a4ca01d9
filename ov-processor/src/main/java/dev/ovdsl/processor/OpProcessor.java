package dev.ovdsl.processor;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.TypeSpec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.StandardLocation;

/// Finds the records marked `@Op` and, for each package of them, writes the factories, the descriptors, the library
/// that registers them, and their reference pages (under `reference/` beside the generated source).
@SupportedAnnotationTypes({Names.DEFINE + ".Op", Names.DEFINE + ".Registered"})
public final class OpProcessor extends AbstractProcessor {
    private final List<Family> families = new ArrayList<>();
    private final Set<String> libraries = new TreeSet<>();

    /// For the compiler.
    public OpProcessor() {}

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        try {
            for (TypeElement annotation : annotations) {
                Set<? extends Element> marked = round.getElementsAnnotatedWith(annotation);
                if (annotation.getSimpleName().contentEquals("Registered")) {
                    ElementFilter.typesIn(marked)
                            .forEach(type -> libraries.add(ClassName.get(type).reflectionName()));
                } else {
                    for (Family family : read(marked)) {
                        write(family);
                    }
                }
            }
            if (round.processingOver() && !libraries.isEmpty()) {
                writeIndexes();
            }
        } catch (IOException error) {
            processingEnv.getMessager().printError("Cannot write the code generated for ops: " + error);
        }
        return false;
    }

    private List<Family> read(Set<? extends Element> records) {
        var reader = new OpReader(processingEnv);
        Map<String, List<OpModel>> byPackage = new TreeMap<>();
        for (Element record : records) {
            try {
                OpModel op = reader.read(record);
                byPackage
                        .computeIfAbsent(op.record().packageName(), _ -> new ArrayList<>())
                        .add(op);
            } catch (InvalidOp invalid) {
                processingEnv.getMessager().printError(invalid.getMessage(), invalid.element());
            }
        }
        var found = new ArrayList<Family>();
        byPackage.forEach((name, ops) -> {
            ops.sort(Comparator.comparing(OpModel::javaName));
            found.add(new Family(name, reader.packageDoc(name), ops));
        });
        return found;
    }

    private void write(Family family) throws IOException {
        families.add(family);
        libraries.add(family.library().reflectionName());
        writeClass(family, FactoryWriter.factories(family));
        writeClass(family, DefinitionWriter.library(family));
        for (OpModel op : family.ops()) {
            writeClass(family, DefinitionWriter.definition(op));
        }
        for (OpModel op : family.callable()) {
            writeText(
                    StandardLocation.SOURCE_OUTPUT, "reference/" + op.name() + ".md", ReferenceWriter.page(family, op));
        }
    }

    private void writeIndexes() throws IOException {
        String services = String.join("\n", libraries) + "\n";
        writeText(StandardLocation.CLASS_OUTPUT, "META-INF/services/dev.ovdsl.ops.OpLibrary", services);
        writeText(StandardLocation.SOURCE_OUTPUT, "reference/README.md", ReferenceWriter.index(families));
    }

    private void writeClass(Family family, TypeSpec type) throws IOException {
        JavaFile.builder(family.packageName(), type)
                .indent("    ")
                .skipJavaLangImports(true)
                .addFileComment("Generated from the op records of this package. Do not edit.")
                .build()
                .writeTo(processingEnv.getFiler());
    }

    private void writeText(StandardLocation place, String path, String text) throws IOException {
        try (var out = processingEnv.getFiler().createResource(place, "", path).openOutputStream()) {
            out.write(text.getBytes(StandardCharsets.UTF_8));
        }
    }
}
