package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.STRING;

import dev.ovdsl.ops.Output;
import java.util.List;
import java.util.function.Function;

/// The places of a tensor's elements. Most ops that move elements fail or kill the process when the CPU gives them
/// strings, so for strings they move the places, and Gather fetches what is there.
final class Positions {
    private Positions() {}

    /// 0, 1, 2, ... in the shape of `x`.
    static Tensor of(Tensor x) {
        return Tensor.range(x.flatten().size(0)).reshape(x.sizes());
    }

    /// The result of an op that only moves elements.
    static Tensor rearranged(Tensor x, Function<Tensor, Output> op) {
        return parts(x, whole -> List.of(op.apply(whole))).getFirst();
    }

    /// The results of an op that only moves elements.
    static List<Tensor> parts(Tensor x, Function<Tensor, List<Output>> op) {
        if (x.type() != STRING) {
            return op.apply(x).stream().map(Tensor::of).toList();
        }
        return op.apply(of(x)).stream()
                .map(places -> x.flatten().gather(places, 0))
                .toList();
    }
}
