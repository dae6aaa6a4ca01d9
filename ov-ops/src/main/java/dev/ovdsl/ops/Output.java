package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One result of a [Node]: the symbolic value of `ov-ops`. Compared by identity.
public final class Output implements Operand {
    /// The most elements for which a tensor carries its [#values()].
    static final int MAX_VALUES = 2 * Shape.MAX_RANK;

    private final Node node;
    private final int index;
    private final TensorType tensorType;
    private final @Nullable List<Dim> values;

    Output(Node node, int index, TensorType tensorType, @Nullable List<Dim> values) {
        this.node = node;
        this.index = index;
        this.tensorType = tensorType;
        this.values = values;
    }

    /// The node that computes this value.
    public Node node() {
        return node;
    }

    /// The place among the node's outputs.
    public int index() {
        return index;
    }

    /// The element type and shape.
    public TensorType tensorType() {
        return tensorType;
    }

    @Override
    public Output output() {
        return this;
    }

    @Override
    public ElementType type() {
        return tensorType.type();
    }

    @Override
    public Shape shape() {
        return tensorType.shape();
    }

    /// The array, if this is the output of a Constant; else null.
    public @Nullable NdArray constant() {
        return node.op() instanceof Constant(NdArray value) ? value : null;
    }

    /// What is known of each element of a small integer or boolean tensor, in row-major order; else null. This is how
    /// sizes computed from ShapeOf keep their numbers, bounds and names.
    public @Nullable List<Dim> values() {
        NdArray constant = constant();
        if (constant == null || !canCarryValues(tensorType)) {
            return values;
        }
        var elements = new ArrayList<Dim>();
        for (long element : constant.toLongArray()) {
            elements.add(element < 0 && !type().isSigned() ? Dim.of(Dim.UNBOUNDED) : Dim.of(element));
        }
        return elements;
    }

    /// The elements of an integer or boolean tensor, if all are known while building; else null.
    public long @Nullable [] longs() {
        NdArray constant = constant();
        if (constant != null) {
            return isWhole(type()) ? constant.toLongArray() : null;
        }
        if (values == null || !values.stream().allMatch(Dim::isStatic)) {
            return null;
        }
        return values.stream().mapToLong(Dim::value).toArray();
    }

    @Override
    public int hashCode() {
        return node.hashCode() + (index << 20);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return node + (node.outputs().size() > 1 ? ":" + index : "") + " " + tensorType;
    }

    static boolean canCarryValues(TensorType type) {
        return isWhole(type.type())
                && type.shape().isStatic()
                && type.shape().elements().max() <= MAX_VALUES;
    }

    private static boolean isWhole(ElementType type) {
        return type.isInteger() || type == ElementType.BOOLEAN;
    }
}
