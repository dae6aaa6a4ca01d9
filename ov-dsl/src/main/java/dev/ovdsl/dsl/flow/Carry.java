package dev.ovdsl.dsl.flow;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ModelBuilder;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.opset.control.Feedback;
import dev.ovdsl.ops.opset.control.PortMap;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// The values that a loop hands from each trip to the next. They are the first inputs, parameters and results of
/// its body.
///
/// @param types what each may be on any trip
record Carry(List<Output> initial, List<TensorType> types) {
    /// A carried value that starts as `output`, and on later trips has any shape that fits `widest`.
    record Varying(Output output, Shape widest) implements Operand {}

    static Carry of(List<? extends Operand> initial) {
        List<Output> values = Flow.outputs("The initial values", initial);
        var types = new ArrayList<TensorType>();
        for (Operand one : initial) {
            types.add(new TensorType(one.type(), one instanceof Varying varying ? varying.widest() : one.shape()));
        }
        return new Carry(values, types);
    }

    int size() {
        return initial.size();
    }

    /// The graph that these values or `others` belong to, if any does.
    @Nullable
    ModelBuilder graph(List<Output> others) {
        var all = new ArrayList<>(initial);
        all.addAll(others);
        return all.stream()
                .map(value -> value.node().graph())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /// The body's results that make its `parameters` the values `next` on the following trip.
    List<Output> handOn(List<Output> parameters, List<Output> next) {
        check(next);
        var results = new ArrayList<Output>();
        for (int i = 0; i < size(); i++) {
            results.add(Feedback.carried(parameters.get(i), next.get(i)));
        }
        return results;
    }

    /// The lambda ran once, and may have used any size that it saw as a number, so shapes must not change unannounced.
    private void check(List<Output> next) {
        Problem.require(
                next.size() == size(), "The loop carries %d values, but its body gives %d", size(), next.size());
        for (int i = 0; i < size(); i++) {
            TensorType before = types.get(i);
            TensorType after = next.get(i).tensorType();
            Problem.require(
                    before.type() == after.type(),
                    "The loop's value %d goes in as %s and comes back as %s; cast one of them",
                    i,
                    before,
                    after);
            Problem.require(
                    holds(before.shape(), after.shape()),
                    "The loop's value %d goes in as %s and comes back as %s. If its shape changes, start it as"
                            + " Flow.varying(value, shape); if not, state that with expectShape",
                    i,
                    before,
                    after);
        }
    }

    /// How they feed the body, when the first is the node's input `offset`.
    List<PortMap.In> feeds(int offset) {
        var feeds = new ArrayList<PortMap.In>();
        for (int i = 0; i < size(); i++) {
            feeds.add(new PortMap.Carried(offset + i, i, i));
        }
        return feeds;
    }

    List<PortMap.Out> lasts() {
        var lasts = new ArrayList<PortMap.Out>();
        for (int i = 0; i < size(); i++) {
            lasts.add(new PortMap.Last(i));
        }
        return lasts;
    }

    /// Whether `wide` is sure to describe whatever `shape` does.
    static boolean holds(Shape wide, Shape shape) {
        if (!wide.hasRank() || !shape.hasRank() || wide.rank() != shape.rank()) {
            return !wide.hasRank();
        }
        for (int axis = 0; axis < wide.rank(); axis++) {
            Dim size = wide.dim(axis);
            if (!size.sameAs(shape.dim(axis)) && !size.union(shape.dim(axis)).equals(size)) {
                return false;
            }
        }
        return true;
    }
}
