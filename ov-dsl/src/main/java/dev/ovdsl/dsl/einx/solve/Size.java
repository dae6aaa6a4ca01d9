package dev.ovdsl.dsl.einx.solve;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Operand;
import org.jspecify.annotations.Nullable;

/// The size of an axis: what is known of it while building, and how to get it at run time if that is not all.
public record Size(Dim dim, @Nullable Source source) {
    /// The size of no axes at all.
    public static final Size ONE = of(1);

    static final Size ZERO = of(0);

    /// Where a size comes from at run time.
    public sealed interface Source {}

    /// An axis of a tensor.
    public record Measured(Operand tensor, int axis) implements Source {}

    /// A tensor with one element.
    public record Given(Operand scalar) implements Source {}

    /// Arithmetic on two other sizes.
    public record Computed(Operator operator, Size left, Size right) implements Source {}

    /// Division and roots are known to come out whole.
    public enum Operator {
        PLUS,
        MINUS,
        TIMES,
        OVER,
        ROOT
    }

    /// A size that is known needs no source and takes none.
    public Size {
        source = dim.isStatic() ? null : source;
    }

    /// Exactly `value`.
    public static Size of(long value) {
        return new Size(Dim.of(value), null);
    }

    /// Whether the number is known while building.
    public boolean isStatic() {
        return dim.isStatic();
    }

    /// The sum.
    public Size plus(Size other) {
        if (dim.is(0) || other.dim.is(0)) {
            return dim.is(0) ? other : this;
        }
        return computed(dim.plus(other.dim), Operator.PLUS, other);
    }

    /// The product.
    public Size times(Size other) {
        if (dim.is(1) || other.dim.is(1)) {
            return dim.is(1) ? other : this;
        }
        return computed(dim.times(other.dim), Operator.TIMES, other);
    }

    /// The difference; null if it must be negative.
    @Nullable
    Size minus(Size other) {
        if (other.dim.is(0)) {
            return this;
        }
        Dim rest = dim.minus(other.dim);
        return rest.max() < 0 ? null : computed(rest.atLeast(0), Operator.MINUS, other);
    }

    /// The quotient; null if it cannot be whole.
    @Nullable
    Size over(Size other) {
        if (other.dim.is(1)) {
            return this;
        }
        Dim quotient = dim.exactDiv(other.dim);
        return quotient == null ? null : computed(quotient, Operator.OVER, other);
    }

    /// The root of a size that is not known yet.
    Size root(int degree) {
        return degree == 1 ? this : computed(Dim.between(Math.min(dim.min(), 1), dim.max()), Operator.ROOT, of(degree));
    }

    private Size computed(Dim result, Operator operator, Size other) {
        return new Size(result, new Computed(operator, this, other));
    }
}
