package dev.ovdsl.ops.opset.conversion;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.ElementType;
import java.util.List;

/// The type that OpenVINO picks for two others.
///
/// @param safe whether OpenVINO makes this promotion without being asked to take a risk
record Promotion(ElementType type, boolean safe) {
    private static final List<ElementType> UNSUPPORTED =
            List.of(ElementType.STRING, ElementType.NF4, ElementType.F4E2M1, ElementType.F8E8M0);
    private static final List<ElementType> SIGNED =
            List.of(ElementType.I8, ElementType.I16, ElementType.I32, ElementType.I64);

    /// The promotion of two tensors; `forU64` is the answer where no signed type is wide enough.
    static Promotion of(ElementType a, ElementType b, ElementType forU64) {
        require(!UNSUPPORTED.contains(a) && !UNSUPPORTED.contains(b), "%s and %s cannot be promoted", a, b);
        if (a == b || a == ElementType.BOOLEAN || b == ElementType.BOOLEAN) {
            return new Promotion(a == ElementType.BOOLEAN ? b : a, true);
        }
        if (a.isFloat() != b.isFloat()) {
            return a.isFloat() ? new Promotion(a, a.bits() >= 2 * b.bits()) : of(b, a, forU64);
        }
        if (a.isSigned() != b.isSigned()) {
            return a.isSigned() ? ofMixedSigns(a, b, forU64) : ofMixedSigns(b, a, forU64);
        }
        if (a.bits() == b.bits()) {
            return new Promotion(a.bits() == Byte.SIZE ? ElementType.F16 : ElementType.F32, false);
        }
        return new Promotion(a.bits() > b.bits() ? a : b, true);
    }

    /// PyTorch's promotion of a scalar and a tensor of the same kind.
    static Promotion ofScalar(ElementType scalar, ElementType tensor) {
        boolean safe = scalar.isSigned() == tensor.isSigned()
                ? scalar.bits() <= tensor.bits()
                : tensor.isSigned() && scalar.bits() <= 2 * tensor.bits();
        return new Promotion(tensor, safe);
    }

    private static Promotion ofMixedSigns(ElementType signed, ElementType unsigned, ElementType forU64) {
        if (signed.bits() > unsigned.bits()) {
            return new Promotion(signed, true);
        }
        return new Promotion(
                SIGNED.stream()
                        .filter(type -> type.bits() > unsigned.bits())
                        .findFirst()
                        .orElse(forU64),
                false);
    }
}
