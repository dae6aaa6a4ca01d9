package dev.ovdsl.models.text;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.InferRequest;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A model that [CachePorts#lift] made, in two compiled forms: one reads prompts, and one reads a single token with
/// nearly all of its sizes fixed.
final class HostModel implements LanguageModel {
    /// The largest cache that is kept for the next text.
    private static final long KEPT_BYTES = 64 << 20;

    private final CompiledModel many;
    private final CompiledModel one;
    private final Shape past;
    private final Shape entries;

    /// Fresh memory would cost a text thousands of page faults.
    private final AtomicReference<@Nullable Workspace> spare = new AtomicReference<>();

    /// What one text at a time works with.
    record Workspace(InferRequest many, InferRequest one, Block cache, Block entries) {
        void close() {
            many.close();
            one.close();
            cache.close();
            entries.close();
        }
    }

    HostModel(Model model, Function<Model, CompiledModel> compile) {
        var forOne = new Background<>(() -> compile.apply(CachePorts.forOneToken(model)));
        try {
            many = compile.apply(Projections.separate(model));
        } catch (RuntimeException failure) {
            forOne.discard(CompiledModel::close);
            throw failure;
        }
        one = forOne.get();
        past = model.input(CachePorts.past(0)).shape();
        entries = model.output(CachePorts.ENTRIES).shape();
    }

    @Override
    public Context newContext() {
        Workspace work = spare.getAndSet(null);
        if (work == null) {
            work = new Workspace(many.newRequest(), one.newRequest(), new Block(), new Block());
        }
        return new HostCache(work, past, entries, this::takeBack);
    }

    @Override
    public void close() {
        many.close();
        one.close();
        keep(null);
    }

    private void takeBack(Workspace work) {
        if (work.cache.memory().byteSize() <= KEPT_BYTES) {
            work.cache.memory().fill((byte) 0);
            keep(work);
        } else {
            work.close();
        }
    }

    private void keep(@Nullable Workspace work) {
        Workspace earlier = spare.getAndSet(work);
        if (earlier != null) {
            earlier.close();
        }
    }
}
