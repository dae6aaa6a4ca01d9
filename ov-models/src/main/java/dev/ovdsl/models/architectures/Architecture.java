package dev.ovdsl.models.architectures;

import dev.ovdsl.dsl.Graph;

/// A family of published models.
@FunctionalInterface
public interface Architecture {
    /// Declares the model's inputs and outputs on `graph`. What cannot be built exactly must be refused by name.
    void build(Graph graph, Source source);
}
