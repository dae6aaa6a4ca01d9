package dev.ovdsl.ops;

import com.google.common.math.LongMath;
import java.math.RoundingMode;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// What is known of a whole number while building: its bounds and, perhaps, a name.
///
/// A `Dim` is the size of an axis, or one element of a small integer tensor (see [Output#values()]), and only then can
/// it be negative. Equal names mean equal numbers. Arithmetic keeps bounds and names as far as it can.
public final class Dim {
    /// The upper bound of a number that has none.
    public static final long UNBOUNDED = Long.MAX_VALUE;

    /// A size of which nothing is known.
    public static final Dim UNKNOWN = new Dim(0, UNBOUNDED, null);

    /// A tensor's element of which nothing is known, not even the sign.
    public static final Dim ANY_VALUE = new Dim(Long.MIN_VALUE, UNBOUNDED, null);

    /// The size 1.
    public static final Dim ONE = new Dim(1, 1, null);

    private final long min;
    private final long max;
    private final @Nullable Symbol symbol;

    private Dim(long min, long max, @Nullable Symbol symbol) {
        this.min = min;
        this.max = max;
        this.symbol = min == max ? null : symbol;
    }

    /// Exactly `value`.
    public static Dim of(long value) {
        return new Dim(value, value, null);
    }

    /// From `min` to `max`, both included; `max` may be [#UNBOUNDED].
    public static Dim between(long min, long max) {
        if (min > max) {
            throw new OvException("The bounds " + min + ".." + max + " are the wrong way round");
        }
        return new Dim(min, max, null);
    }

    /// A size with a name and no bounds.
    public static Dim named(String name) {
        return UNKNOWN.withName(name);
    }

    /// Reads a size: `3`, `?`, `-1`, `1..8`, `2..`, `..8`, `tokens` or `tokens=1..512`.
    public static Dim parse(String text) {
        return DimSyntax.parse(text);
    }

    /// These bounds under a name. An exact number needs no name and takes none.
    public Dim withName(String name) {
        return new Dim(min, max, new Symbol(1, List.of(DimSyntax.checkName(name))));
    }

    /// These bounds with no name.
    public Dim withoutName() {
        return symbol == null ? this : new Dim(min, max, null);
    }

    /// The lower bound.
    public long min() {
        return min;
    }

    /// The upper bound, or [#UNBOUNDED].
    public long max() {
        return max;
    }

    /// The name, such as `batch` or, for a product, `batch*tokens`; null if there is none.
    public @Nullable String name() {
        return symbol == null ? null : symbol.toString();
    }

    /// The named sizes that this is a multiple of: none, one, or the several of a product.
    public List<String> names() {
        return symbol == null ? List.of() : symbol.names();
    }

    /// This with each named size in it replaced; null if the result cannot lie within these bounds.
    public @Nullable Dim substitute(Function<String, Dim> sizes) {
        if (symbol == null) {
            return this;
        }
        Dim product = of(symbol.factor());
        for (String name : symbol.names()) {
            product = product.times(sizes.apply(name));
        }
        return product.merge(withoutName());
    }

    /// Whether the number is known.
    public boolean isStatic() {
        return min == max;
    }

    /// Whether there is an upper bound.
    public boolean isBounded() {
        return max != UNBOUNDED;
    }

    /// The number, which must be known.
    public long value() {
        if (min != max) {
            throw new OvException("The size " + this + " is not known until run time");
        }
        return min;
    }

    /// Whether this is known to be `value`.
    public boolean is(long value) {
        return min == value && max == value;
    }

    /// Whether this may turn out to be `value`.
    public boolean canBe(long value) {
        return min <= value && value <= max;
    }

    /// Whether the two may turn out to be equal.
    public boolean canBe(Dim other) {
        return min <= other.max && other.min <= max;
    }

    /// Whether the two are known to be equal, by value or by name.
    public boolean sameAs(Dim other) {
        return isStatic() ? other.is(min) : symbol != null && symbol.equals(other.symbol);
    }

    /// All that is known once the two are required to be equal; null if they cannot be.
    public @Nullable Dim merge(Dim other) {
        if (!canBe(other)) {
            return null;
        }
        if (equals(other)) {
            return this;
        }
        return new Dim(Math.max(min, other.min), Math.min(max, other.max), symbol != null ? symbol : other.symbol);
    }

    /// What is known of a number that is either this or `other`.
    public Dim union(Dim other) {
        return new Dim(Math.min(min, other.min), Math.max(max, other.max), sameAs(other) ? symbol : null);
    }

    /// The size that NumPy's broadcasting gives; null if the two cannot broadcast.
    public @Nullable Dim broadcast(Dim other) {
        if (is(1) || other.is(1)) {
            return is(1) ? other : this;
        }
        if (sameAs(other) || (!canBe(1) && !other.canBe(1))) {
            return merge(other);
        }
        if (canBe(1) && other.canBe(1)) {
            return union(other);
        }
        return canBe(1) ? other : this;
    }

    /// The sum.
    public Dim plus(Dim other) {
        if (is(0) || other.is(0)) {
            return is(0) ? other : this;
        }
        if (symbol != null && sameAs(other)) {
            return times(2);
        }
        return new Dim(addBounds(min, other.min, Long.MIN_VALUE), addBounds(max, other.max, UNBOUNDED), null);
    }

    /// The sum.
    public Dim plus(long amount) {
        return plus(of(amount));
    }

    /// The difference, which may be negative; [#atLeast] makes a size of it.
    public Dim minus(Dim other) {
        return sameAs(other) ? of(0) : plus(other.times(-1));
    }

    /// The product.
    public Dim times(Dim other) {
        long a = multiplyBounds(min, other.min);
        long b = multiplyBounds(min, other.max);
        long c = multiplyBounds(max, other.min);
        long d = multiplyBounds(max, other.max);
        Symbol product = null;
        if (symbol != null || other.symbol != null) {
            Symbol left = asSymbol();
            Symbol right = other.asSymbol();
            product = left == null || right == null ? null : left.times(right);
        }
        return new Dim(Math.min(Math.min(a, b), Math.min(c, d)), Math.max(Math.max(a, b), Math.max(c, d)), product);
    }

    /// The product.
    public Dim times(long factor) {
        return times(of(factor));
    }

    /// The quotient by a positive number, rounded down.
    public Dim floorDiv(long divisor) {
        return divide(divisor, RoundingMode.FLOOR);
    }

    /// The quotient by a positive number, rounded up.
    public Dim ceilDiv(long divisor) {
        return divide(divisor, RoundingMode.CEILING);
    }

    /// The quotient of two sizes that must divide without remainder; null if they cannot.
    public @Nullable Dim exactDiv(Dim divisor) {
        if (divisor.max <= 0) {
            return null;
        }
        Symbol quotient = quotientSymbol(divisor);
        if (quotient != null && quotient.names().isEmpty()) {
            return of(quotient.factor());
        }
        long low = divisor.isBounded() ? Math.ceilDiv(min, divisor.max) : Math.min(min, 1);
        long high = isBounded() ? max / Math.max(divisor.min, 1) : UNBOUNDED;
        return low > high ? null : new Dim(low, high, quotient);
    }

    /// The larger of this and `other`.
    public Dim atLeast(Dim other) {
        if (min >= other.max || sameAs(other)) {
            return this;
        }
        return other.min >= max ? other : new Dim(Math.max(min, other.min), Math.max(max, other.max), null);
    }

    /// The larger of this and `floor`.
    public Dim atLeast(long floor) {
        return atLeast(of(floor));
    }

    /// The smaller of this and `other`.
    public Dim atMost(Dim other) {
        if (max <= other.min || sameAs(other)) {
            return this;
        }
        return other.max <= min ? other : new Dim(Math.min(min, other.min), Math.min(max, other.max), null);
    }

    /// The smaller of this and `ceiling`.
    public Dim atMost(long ceiling) {
        return atMost(of(ceiling));
    }

    /// The IR's spelling, which has no names: `3`, `?`, `1..8`, `2..` or `..8`.
    public String toIr() {
        if (isStatic()) {
            return Long.toString(min);
        }
        String low = min == 0 || min == Long.MIN_VALUE ? "" : Long.toString(min);
        return low.isEmpty() && !isBounded() ? "?" : low + ".." + (isBounded() ? Long.toString(max) : "");
    }

    @Override
    public String toString() {
        if (symbol == null) {
            return toIr();
        }
        return min == 0 && !isBounded() ? symbol.toString() : symbol + "=" + toIr();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Dim dim && min == dim.min && max == dim.max && Objects.equals(symbol, dim.symbol);
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(min) + Long.hashCode(max);
    }

    private Dim divide(long divisor, RoundingMode rounding) {
        if (divisor <= 0) {
            throw new OvException("Cannot divide the size " + this + " by " + divisor);
        }
        return new Dim(
                min == Long.MIN_VALUE ? min : LongMath.divide(min, divisor, rounding),
                isBounded() ? LongMath.divide(max, divisor, rounding) : max,
                symbol == null ? null : quotientSymbol(of(divisor)));
    }

    private @Nullable Symbol quotientSymbol(Dim divisor) {
        Symbol below = divisor.asSymbol();
        return symbol == null || below == null ? null : symbol.over(below);
    }

    private @Nullable Symbol asSymbol() {
        return isStatic() && min > 0 ? Symbol.constant(min) : symbol;
    }

    private static long addBounds(long a, long b, long open) {
        return a == open || b == open ? open : LongMath.saturatedAdd(a, b);
    }

    private static long multiplyBounds(long a, long b) {
        long product = LongMath.saturatedMultiply(a, b);
        return product == -UNBOUNDED ? Long.MIN_VALUE : product;
    }
}
