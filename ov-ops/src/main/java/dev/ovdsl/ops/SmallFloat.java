package dev.ovdsl.ops;

/// A floating-point format of 16 bits or fewer: converts between its bit patterns and doubles.
sealed interface SmallFloat {
    SmallFloat F16 = new Binary(5, 10, 0x7bff, 0x7c00, 0x7e00);
    SmallFloat BF16 = new Binary(8, 7, 0x7f7f, 0x7f80, 0x7fc0);
    SmallFloat F8E5M2 = new Binary(5, 2, 0x7b, 0x7c, 0x7e);
    SmallFloat F8E4M3 = new Binary(4, 3, 0x7e, 0x7f, 0x7f);
    SmallFloat F4E2M1 = new Binary(2, 1, 7, 7, 7);

    static SmallFloat of(ElementType type) {
        return switch (type) {
            case F16 -> F16;
            case BF16 -> BF16;
            case F8E5M2 -> F8E5M2;
            case F8E4M3 -> F8E4M3;
            case F4E2M1 -> F4E2M1;
            case F8E8M0 -> PowerOfTwo.FORMAT;
            case NF4 -> NormalFloat.FORMAT;
            default -> throw new IllegalArgumentException(type + " is no small float");
        };
    }

    /// The nearest value's bits; a tie goes to the even pattern.
    int encode(double value);

    double decode(int bits);

    boolean holds(double value);

    /// Sign, exponent and mantissa. The last three components are patterns without the sign: the
    /// largest finite value, what an overflow becomes, and what NaN becomes.
    record Binary(int exponentBits, int mantissaBits, int largest, int overflow, int nan) implements SmallFloat {

        @Override
        public int encode(double value) {
            if (Double.isNaN(value)) {
                return nan;
            }
            int magnitude = round(Math.abs(value));
            int sign = Double.doubleToRawLongBits(value) < 0 ? signBit() : 0;
            return sign | (magnitude > largest ? overflow : magnitude);
        }

        @Override
        public double decode(int bits) {
            int magnitude = bits & (signBit() - 1);
            double value;
            if (magnitude > largest) {
                value = magnitude == overflow && overflow != nan ? Double.POSITIVE_INFINITY : Double.NaN;
            } else {
                int steps = Math.max(0, (magnitude >> mantissaBits) - 1);
                double significand = magnitude - (steps << mantissaBits);
                value = Math.scalb(significand, minExponent() + steps - mantissaBits);
            }
            return bits == magnitude ? value : -value;
        }

        @Override
        public boolean holds(double value) {
            return Double.isFinite(value)
                    ? round(Math.abs(value)) <= largest
                    : Double.compare(decode(encode(value)), value) == 0;
        }

        // A significand that rounds up to the next power of two carries into the exponent by itself.
        private int round(double magnitude) {
            if (magnitude == Double.POSITIVE_INFINITY) {
                return Integer.MAX_VALUE;
            }
            int exponent = Math.max(Math.getExponent(magnitude), minExponent());
            int significand = (int) Math.rint(Math.scalb(magnitude, mantissaBits - exponent));
            return ((exponent - minExponent()) << mantissaBits) + significand;
        }

        private int minExponent() {
            return 2 - (1 << (exponentBits - 1));
        }

        private int signBit() {
            return 1 << (exponentBits + mantissaBits);
        }
    }

    /// f8e8m0: an exponent alone, with neither zero nor sign.
    enum PowerOfTwo implements SmallFloat {
        FORMAT;

        private static final int BIAS = 127;
        private static final int NAN = 0xff;

        @Override
        public int encode(double value) {
            if (Double.isNaN(value)) {
                return NAN;
            }
            double clamped = Math.clamp(value, 0x1p-127, 0x1p127);
            int exponent = Math.getExponent(clamped);
            return (int) Math.rint(exponent + BIAS + (Math.scalb(clamped, -exponent) - 1));
        }

        @Override
        public double decode(int bits) {
            return bits == NAN ? Double.NaN : Math.scalb(1.0, bits - BIAS);
        }

        @Override
        public boolean holds(double value) {
            return Double.isNaN(value) || (value > 0 && value <= 0x1.8p127);
        }
    }

    /// nf4: an index into sixteen quantiles of the normal distribution.
    enum NormalFloat implements SmallFloat {
        FORMAT;

        private static final float[] LEVELS = {
            -1f,
            -0.6961928f,
            -0.52507305f,
            -0.3949175f,
            -0.28444138f,
            -0.18477343f,
            -0.091050036f,
            0f,
            0.0795803f,
            0.1609302f,
            0.2461123f,
            0.33791524f,
            0.44070983f,
            0.562617f,
            0.72295684f,
            1f
        };

        @Override
        public int encode(double value) {
            int index = 0;
            while (index < LEVELS.length - 1 && value > (LEVELS[index] + LEVELS[index + 1]) / 2) {
                index++;
            }
            return index;
        }

        @Override
        public double decode(int bits) {
            return LEVELS[bits];
        }

        @Override
        public boolean holds(double value) {
            return Math.abs(value) <= 1;
        }
    }
}
