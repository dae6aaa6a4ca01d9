package dev.ovdsl.cli;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.edit.Sizes;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/// The value of `--shape`: named sizes (`batch=1,tokens=1..512`) and whole inputs (`image=[1,3,224,224]`).
record Shapes(Map<String, String> sizes, Map<String, Shape> inputs) {
    static final Shapes NONE = new Shapes(Map.of(), Map.of());

    Model applyToInputs(Model model) {
        return inputs.isEmpty() ? model : Sizes.withInputShapes(model, inputs);
    }

    Model applyTo(Model model) {
        return applyToInputs(sizes.isEmpty() ? model : Sizes.fix(model, sizes));
    }

    static final class Parser implements ITypeConverter<Shapes> {
        private static final Pattern ENTRY =
                Pattern.compile("([^=,\\[\\]]+)(?:=?\\s*\\[([^\\[\\]]*)]|=\\s*([\\d.?]+))\\s*(?:,|$)");

        @Override
        public Shapes convert(String text) {
            var shapes = new Shapes(new LinkedHashMap<>(), new LinkedHashMap<>());
            Matcher entry = ENTRY.matcher(text);
            do {
                if (!entry.lookingAt()) {
                    throw new TypeConversionException(
                            "\"" + text + "\" is not like batch=1,tokens=1..512 or image=[1,3,224,224]");
                }
                add(entry, shapes);
                entry.region(entry.end(), text.length());
            } while (entry.regionStart() < text.length());
            return shapes;
        }

        private static void add(Matcher entry, Shapes shapes) {
            String name = entry.group(1).strip();
            Object earlier = entry.group(2) == null
                    ? shapes.sizes().put(name, entry.group(3))
                    : shapes.inputs().put(name, shape(entry.group(2)));
            if (earlier != null) {
                throw new TypeConversionException("\"" + name + "\" is given twice");
            }
        }

        private static Shape shape(String text) {
            try {
                return Shape.parse(text);
            } catch (OvException e) {
                throw new TypeConversionException(e.getMessage());
            }
        }
    }
}
