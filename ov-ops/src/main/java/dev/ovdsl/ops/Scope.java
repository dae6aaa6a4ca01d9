package dev.ovdsl.ops;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Where a node is made: the slash path that its name starts with, and the body of control flow that it is part of.
///
/// Each thread has a current scope, which new nodes take.
public final class Scope {
    static final Scope ROOT = new Scope(null, null, "", null);
    private static final ThreadLocal<Scope> CURRENT = new ThreadLocal<>();

    private final @Nullable Scope parent;
    private final @Nullable ModelBuilder graph;
    private final String path;
    private final @Nullable Body body;

    private Scope(@Nullable Scope parent, @Nullable ModelBuilder graph, String path, @Nullable Body body) {
        this.parent = parent;
        this.graph = graph;
        this.path = path;
        this.body = body;
    }

    /// The scope that this thread's next node is made in.
    public static Scope current() {
        Scope scope = CURRENT.get();
        return scope == null ? ROOT : scope;
    }

    /// Opens a scope within the current one, for nodes of any graph. [ModelBuilder#scope] confines it to one.
    public static Cursor open(String name) {
        return open(null, name);
    }

    /// Opens the body of a branch or a loop. Nodes made until it is closed belong to it, and cannot be used outside.
    public static Cursor openBody() {
        Scope outer = current();
        return new Scope(outer.parent, outer.graph, outer.path, new Body(outer.body)).enter();
    }

    /// Runs `work` as if no scope were open.
    public static <T> T atRoot(Supplier<T> work) {
        try (var _ = ROOT.enter()) {
            return work.get();
        }
    }

    /// The slash path, such as `encoder/layer0`; empty at the top.
    public String path() {
        return path;
    }

    /// The full name of something called `name` in this scope.
    public String qualify(String name) {
        return path.isEmpty() ? name : path + "/" + name;
    }

    /// Whether the two are in the same body of control flow, or both in none.
    public boolean sharesBodyWith(Scope other) {
        return body == other.body;
    }

    /// The same path outside any body, where the nodes of a finished model are: a finished body is a model of its own.
    public Scope outsideBodies() {
        return body == null ? this : new Scope(parent, graph, path, null);
    }

    /// Makes this the current scope again, so that a node can be replaced in its own place.
    public Cursor enter() {
        var cursor = new Cursor(current(), this);
        CURRENT.set(this);
        return cursor;
    }

    static Cursor open(@Nullable ModelBuilder graph, String name) {
        Scope outer = current();
        String path = outer.seenFrom(graph).qualify(NodeNames.check(name, "A scope"));
        return new Scope(outer, graph, path, outer.body).enter();
    }

    /// This scope as a node of `owner` sees it: without the scopes that other graphs have open.
    Scope seenFrom(@Nullable ModelBuilder owner) {
        Scope scope = this;
        while (owner != null && scope.graph != null && scope.graph != owner && scope.parent != null) {
            scope = scope.parent;
        }
        return scope.body == body ? scope : new Scope(scope.parent, scope.graph, scope.path, body);
    }

    /// Whether a value made in `origin` can be used here.
    boolean canSee(Scope origin) {
        Body enclosing = body;
        while (enclosing != origin.body && enclosing != null) {
            enclosing = enclosing.parent;
        }
        return enclosing == origin.body;
    }

    private static final class Body {
        private final @Nullable Body parent;

        Body(@Nullable Body parent) {
            this.parent = parent;
        }
    }

    /// An open scope. Close it on the thread that opened it, inner scopes first, as try-with-resources does.
    public static final class Cursor implements AutoCloseable {
        private final Scope previous;
        private final Scope scope;
        private boolean closed;

        private Cursor(Scope previous, Scope scope) {
            this.previous = previous;
            this.scope = scope;
        }

        /// The scope that this cursor opened.
        public Scope scope() {
            return scope;
        }

        @Override
        public void close() {
            if (closed) {
                return;
            }
            if (current() != scope) {
                throw new OvException(
                        "The scope \"" + scope.path + "\" is closed on another thread or before a scope inside it");
            }
            closed = true;
            // Null, so that an idle thread holds on to nothing of ours.
            CURRENT.set(previous == ROOT ? null : previous);
        }
    }
}
