package dev.ovdsl.dsl.einx.parse;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SYNTAX;

import com.google.common.cache.Cache;
import com.google.common.cache.CacheBuilder;
import dev.ovdsl.dsl.einx.parse.Expr.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.function.UnaryOperator;

/// One expression for each input and each output. A pattern with no arrow has no outputs.
public record Pattern(List<List<Expr>> inputs, List<List<Expr>> outputs) {
    private static final Cache<String, Pattern> PARSED =
            CacheBuilder.newBuilder().maximumSize(1024).build();

    /// Reads a pattern, or finds it among those read lately.
    public static Pattern parse(String text) {
        Pattern pattern = PARSED.getIfPresent(text);
        if (pattern == null) {
            pattern = new Parser(text).pattern();
            pattern.checkBrackets();
            PARSED.put(text, pattern);
        }
        return pattern;
    }

    /// The items of all inputs and outputs.
    public List<Expr> items() {
        var all = new ArrayList<Expr>();
        inputs.forEach(all::addAll);
        outputs.forEach(all::addAll);
        return all;
    }

    /// Every use of an axis.
    public List<Name> names() {
        return Expr.find(items(), Name.class);
    }

    /// Where the axis `id` is used.
    public List<Span> spans(String id) {
        return Expr.spans(names().stream().filter(name -> name.id().equals(id)).toList());
    }

    /// The pattern with every expression rewritten.
    public Pattern map(UnaryOperator<List<Expr>> rewrite) {
        return new Pattern(
                inputs.stream().map(rewrite).toList(),
                outputs.stream().map(rewrite).toList());
    }

    private void checkBrackets() {
        var inBrackets = new HashMap<String, Boolean>();
        Expr.forEachName(items(), (name, bracketed) -> {
            if (!inBrackets.computeIfAbsent(name.id(), _ -> bracketed).equals(bracketed)) {
                throw SYNTAX.at(spans(name.id()), "\"" + name.text() + "\" must be in brackets everywhere or nowhere");
            }
        });
    }
}
