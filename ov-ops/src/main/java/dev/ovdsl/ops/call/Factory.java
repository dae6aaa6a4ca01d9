package dev.ovdsl.ops.call;

import dev.ovdsl.ops.Output;
import java.util.List;

/// A function that makes nodes. Every op has one, and [Decorators] wrap any.
@FunctionalInterface
public interface Factory {
    /// Makes the nodes for `call` and returns their results.
    List<Output> make(Call call);
}
