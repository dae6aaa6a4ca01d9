package dev.ovdsl.dsl.serve;

import dev.ovdsl.ops.Problem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/// A file in protobuf's text format, with the place of every field, so that one can change while all other text,
/// comments included, stays as it is. Protobuf's own parser needs a schema and forgets that text.
final class TextProto {
    private static final int MAX_DEPTH = 64;
    private static final Pattern TOKEN =
            Pattern.compile("#.*|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"|'(?:[^'\\\\\\n]++|\\\\.)*+'|[\\w.+-]+|\\S");

    /// A scalar, or a message with its fields.
    record Value(String token, List<Field> fields, int start, int end) {
        List<Field> named(String name) {
            return fields.stream().filter(field -> field.name().equals(name)).toList();
        }

        /// The values of a field, whether it is repeated or holds a list.
        List<Value> all(String name) {
            return named(name).stream().flatMap(f -> f.values().stream()).toList();
        }

        Optional<Value> first(String name) {
            return all(name).stream().findFirst();
        }

        Optional<String> text(String name) {
            return first(name).map(Value::text);
        }

        String text() {
            return isQuoted(token) ? token.substring(1, token.length() - 1).replaceAll("\\\\([\"'\\\\])", "$1") : token;
        }
    }

    /// A name with one value or a list of them, and any separator after it.
    record Field(String name, List<Value> values, int start, int end) {}

    /// New text for a range.
    record Edit(int start, int end, String text) {
        static Edit of(Value value, String text) {
            return new Edit(value.start(), value.end(), text);
        }
    }

    private final String source;
    private final Path file;
    private final List<MatchResult> tokens;
    private final Value root;
    private int next;

    TextProto(String source, Path file) {
        this.source = source;
        this.file = file;
        this.tokens = TOKEN.matcher(source)
                .results()
                .filter(t -> !t.group().startsWith("#"))
                .toList();
        this.root = new Value("", fields("", 0), 0, source.length());
    }

    static TextProto read(Path file) throws IOException {
        return new TextProto(Files.readString(file).replaceFirst("^\uFEFF", ""), file);
    }

    static String quote(String text) {
        return '"' + text.replaceAll("[\"\\\\]", "\\\\$0").replace("\n", "\\n").replace("\r", "\\r") + '"';
    }

    Value root() {
        return root;
    }

    String source() {
        return source;
    }

    /// An edit that adds lines at the end.
    Edit appending(String lines) {
        return new Edit(
                source.length(), source.length(), (source.isEmpty() || source.endsWith("\n") ? "" : "\n") + lines);
    }

    /// The text of `value` after `edits`, which lie inside it and do not overlap.
    String edited(Value value, List<Edit> edits) {
        var text = new StringBuilder();
        int copied = value.start();
        for (Edit edit :
                edits.stream().sorted(Comparator.comparingInt(Edit::start)).toList()) {
            String added = source.contains("\r\n") ? edit.text().replaceAll("\r?\n", "\r\n") : edit.text();
            text.append(source, copied, edit.start()).append(added);
            copied = edit.end();
        }
        return text.append(source, copied, value.end()).toString();
    }

    private List<Field> fields(String closer, int depth) {
        var fields = new ArrayList<Field>();
        while (!peek().equals(closer)) {
            int start = position();
            String name = skip("[") ? extensionName() : word();
            skip(":");
            List<Value> values = skip("[") ? list(depth) : List.of(value(depth));
            if (!skip(",")) {
                skip(";");
            }
            fields.add(new Field(name, values, start, end()));
        }
        return fields;
    }

    private String extensionName() {
        var name = new StringBuilder();
        while (!skip("]")) {
            name.append(skip("/") ? "/" : word());
        }
        return name.toString();
    }

    private List<Value> list(int depth) {
        var values = new ArrayList<Value>();
        while (!skip("]")) {
            values.add(value(depth));
            skip(",");
        }
        return values;
    }

    private Value value(int depth) {
        int start = position();
        String first = peek();
        if (skip("{") || skip("<")) {
            require(depth < MAX_DEPTH, "the nesting is too deep");
            List<Field> fields = fields(first.equals("{") ? "}" : ">", depth + 1);
            next++;
            return new Value("", fields, start, end());
        }
        if (!isQuoted(first)) {
            return new Value(word(), List.of(), start, end());
        }
        var joined = new StringBuilder();
        for (; isQuoted(peek()); next++) {
            joined.append(peek(), 1, peek().length() - 1);
        }
        return new Value("\"" + joined + "\"", List.of(), start, end());
    }

    private String word() {
        String word = peek();
        require(word.matches("[\\w.+-]+"), word.isEmpty() ? "it ends too early" : "unexpected " + word);
        next++;
        return word;
    }

    private static boolean isQuoted(String token) {
        return token.length() > 1 && (token.startsWith("\"") || token.startsWith("'"));
    }

    private boolean skip(String token) {
        boolean found = peek().equals(token);
        next += found ? 1 : 0;
        return found;
    }

    private String peek() {
        return next < tokens.size() ? tokens.get(next).group() : "";
    }

    private int position() {
        return next < tokens.size() ? tokens.get(next).start() : source.length();
    }

    private int end() {
        return tokens.get(next - 1).end();
    }

    private void require(boolean right, String problem) {
        if (!right) {
            long line =
                    1 + source.chars().limit(position()).filter(c -> c == '\n').count();
            throw Problem.of("%s, line %s: invalid config: %s", file, line, problem);
        }
    }
}
