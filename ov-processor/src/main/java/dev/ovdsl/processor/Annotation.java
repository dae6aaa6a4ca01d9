package dev.ovdsl.processor;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.util.Elements;

/// The values of one of ovdsl's annotations, defaults included. They are read as mirrors because the processor is
/// built before the module that declares them.
record Annotation(Map<String, Object> values) {
    static Optional<Annotation> on(Element element, String simpleName, Elements elements) {
        for (AnnotationMirror mirror : element.getAnnotationMirrors()) {
            if (mirror.getAnnotationType().toString().equals(Names.DEFINE + "." + simpleName)) {
                var values = new HashMap<String, Object>();
                elements.getElementValuesWithDefaults(mirror)
                        .forEach((key, value) -> values.put(key.getSimpleName().toString(), value.getValue()));
                return Optional.of(new Annotation(values));
            }
        }
        return Optional.empty();
    }

    /// A string, number, boolean or enum constant as text.
    String text(String name) {
        return String.valueOf(values.get(name));
    }

    List<String> texts(String name) {
        return values.get(name) instanceof List<?> list
                ? list.stream()
                        .map(value -> ((AnnotationValue) value).getValue().toString())
                        .toList()
                : List.of();
    }
}
