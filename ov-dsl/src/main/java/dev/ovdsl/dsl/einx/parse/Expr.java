package dev.ovdsl.dsl.einx.parse;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;

/// A piece of a pattern. The expression of one tensor is a list of these.
public sealed interface Expr {
    /// Where it was written.
    Span span();

    /// What it encloses.
    List<Expr> items();

    /// An axis. One written as a number has that `size`, and an id of its own that no other number shares.
    record Name(String id, long size, Span span) implements Expr {
        /// The `size` of an axis that is not written as a number.
        public static final long UNSTATED = -1;

        /// The id of the axes that a bare `...` stands for.
        public static final String ANONYMOUS = "...";

        /// Whether the axis is written as a number.
        public boolean isNumber() {
            return size != UNSTATED;
        }

        /// An id without the part that only tells equal numbers apart.
        public static String label(String id) {
            int mark = id.indexOf('#');
            return mark < 0 ? id : id.substring(0, mark);
        }

        @Override
        public List<Expr> items() {
            return List.of();
        }
    }

    /// `(a b)`: axes flattened into one.
    record Group(List<Expr> items, Span span) implements Expr {}

    /// `(a + b)`: axes joined end to end.
    record Concat(List<Expr> items, Span span) implements Expr {}

    /// `[a b]`: the axes that the operation works along.
    record Brackets(List<Expr> items, Span span) implements Expr {}

    /// `a...`: its one item, any number of times.
    record Ellipsis(List<Expr> items, Span span) implements Expr {}

    /// The same construct around other items. Brackets and an ellipsis around nothing vanish.
    default List<Expr> around(List<Expr> items) {
        return switch (this) {
            case Name name -> List.of(name);
            case Group _ when items.size() == 1 && items.getFirst() instanceof Group -> items;
            case Group group -> List.of(new Group(items, group.span()));
            case Concat concat -> List.of(new Concat(items, concat.span()));
            case Brackets brackets -> items.isEmpty() ? items : List.of(new Brackets(items, brackets.span()));
            case Ellipsis ellipsis -> items.isEmpty() ? items : List.of(new Ellipsis(items, ellipsis.span()));
        };
    }

    /// The spelling with single spaces.
    default String text() {
        return switch (this) {
            case Name name -> name.isNumber() ? Long.toString(name.size()) : name.id();
            case Group _ -> "(" + text(items()) + ")";
            case Concat _ -> items().stream().map(Expr::text).collect(joining(" + ", "(", ")"));
            case Brackets _ -> "[" + text(items()) + "]";
            case Ellipsis _ -> text(items()).equals(Name.ANONYMOUS) ? Name.ANONYMOUS : text(items()) + "...";
        };
    }

    /// The spelling of a list, with single spaces.
    static String text(List<Expr> items) {
        return items.stream().map(Expr::text).collect(joining(" "));
    }

    /// The constructs of one kind, in the order written, without those nested in one of them.
    static <T extends Expr> List<T> find(List<Expr> items, Class<T> kind) {
        var found = new ArrayList<T>();
        for (Expr item : items) {
            if (kind.isInstance(item)) {
                found.add(kind.cast(item));
            } else if (!item.items().isEmpty()) {
                found.addAll(find(item.items(), kind));
            }
        }
        return found;
    }

    /// The list with everything that [#find] finds replaced.
    static <T extends Expr> List<Expr> replace(List<Expr> items, Class<T> kind, Function<T, List<Expr>> by) {
        var result = new ArrayList<Expr>();
        for (Expr item : items) {
            result.addAll(
                    kind.isInstance(item) ? by.apply(kind.cast(item)) : item.around(replace(item.items(), kind, by)));
        }
        return result;
    }

    /// Visits every axis, telling whether it is in brackets.
    static void forEachName(List<Expr> items, BiConsumer<Name, Boolean> visitor) {
        for (Expr item : items) {
            switch (item) {
                case Name name -> visitor.accept(name, false);
                case Brackets _ -> find(item.items(), Name.class).forEach(name -> visitor.accept(name, true));
                default -> forEachName(item.items(), visitor);
            }
        }
    }

    /// The axes in brackets.
    static List<Name> bracketed(List<Expr> items) {
        return find(List.copyOf(find(items, Brackets.class)), Name.class);
    }

    /// Where each was written.
    static List<Span> spans(List<? extends Expr> items) {
        return items.stream().map(Expr::span).toList();
    }
}
