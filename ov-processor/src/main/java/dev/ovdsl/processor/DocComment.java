package dev.ovdsl.processor;

import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A Markdown doc comment: its text, and that of each `@param`.
record DocComment(String text, Map<String, String> params) {
    static DocComment parse(@Nullable String comment) {
        String[] parts = (comment == null ? "" : comment).split("(?m)^\\s*@param\\s+", -1);
        var params = new HashMap<String, String>();
        for (int i = 1; i < parts.length; i++) {
            String[] nameAndText = parts[i].strip().split("\\s+", 2);
            params.put(nameAndText[0], nameAndText.length > 1 ? nameAndText[1].replaceAll("\\s+", " ") : "");
        }
        return new DocComment(parts[0].strip(), params);
    }

    /// The same text for a traditional Javadoc comment, the only kind that JavaPoet writes.
    static String toHtml(String markdown) {
        return markdown.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("@", "&#64;")
                .replace("*/", "*&#47;")
                .replaceAll("`([^`]*)`", "<code>$1</code>")
                .replace("\n\n", "\n\n<p>");
    }

    String param(String name) {
        return params.getOrDefault(name, "");
    }
}
