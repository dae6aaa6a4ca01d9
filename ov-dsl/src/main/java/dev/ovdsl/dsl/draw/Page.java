package dev.ovdsl.dsl.draw;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.Resources;
import dev.ovdsl.dsl.draw.Sketch.Box;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Summary;
import java.io.IOException;
import java.net.URL;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Puts a [Sketch], the viewer and its layout library into one page.
final class Page {
    private static final String DAGRE = "META-INF/resources/webjars/dagre/0.8.4/";
    private static final Pattern SLOT = Pattern.compile("\\{\\{([\\w.]+)}}");

    private Page() {}

    static String of(Model model, List<Box> boxes) {
        ClassLoader loader = Page.class.getClassLoader();
        // Without a "<", no name can end the script element that holds the data.
        Map<String, String> filled = Map.of(
                "model", data(model, boxes).toString().replace("<", "\\u003c"),
                "licence", read(loader.getResource(DAGRE + "LICENSE")),
                "dagre", read(loader.getResource(DAGRE + "dist/dagre.min.js")));
        return SLOT.matcher(own("page.html")).replaceAll(slot -> {
            String text = filled.get(slot.group(1));
            return Matcher.quoteReplacement(text != null ? text : own(slot.group(1)));
        });
    }

    private static ObjectNode data(Model model, List<Box> boxes) {
        ObjectNode data = JsonNodeFactory.instance.objectNode().put("name", model.name());
        ArrayNode scopes = data.putArray("scopes");
        for (Summary.Row row : model.summary().rows(Integer.MAX_VALUE)) {
            ObjectNode scope = scopes.addObject().put("ops", row.ops()).put("parameters", row.parameters());
            row.scope().forEach(scope.putArray("path")::add);
        }
        ArrayNode list = data.putArray("boxes");
        for (Box box : boxes) {
            ObjectNode entry = list.addObject()
                    .put("name", box.name())
                    .put("title", box.title())
                    .put("port", box.isPort());
            box.scope().forEach(entry.putArray("scope")::add);
            box.weights().forEach(entry.putArray("weights")::add);
            box.details().forEach(entry.putArray("details")::add);
            ArrayNode arrows = entry.putArray("arrows");
            box.arrows().forEach(arrow -> arrows.addArray().add(arrow.from()).add(arrow.type()));
        }
        return data;
    }

    private static String own(String name) {
        return read(Page.class.getResource(name));
    }

    private static String read(@Nullable URL resource) {
        if (resource == null) {
            throw new OvException("An HTML drawing needs all of ov-dsl and org.webjars.npm:dagre on the class path");
        }
        try {
            return Resources.toString(resource, UTF_8);
        } catch (IOException e) {
            throw new OvException("cannot read " + resource, e);
        }
    }
}
