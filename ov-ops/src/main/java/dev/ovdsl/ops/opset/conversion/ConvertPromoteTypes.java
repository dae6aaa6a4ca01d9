package dev.ovdsl.ops.opset.conversion;

import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operation;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.Default;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.IrName;
import dev.ovdsl.ops.define.Op;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Casts two tensors to one type that suits both.
///
/// @param promoteUnsafe whether to allow a type that loses values or is wider than both
/// @param pytorchScalarPromotion whether a scalar takes the type of a tensor of its own kind, integer or float
/// @param u64IntegerPromotionTarget the type for u64 with a signed integer
@Op(
        opset = 14,
        outputs = {"a", "b"})
public record ConvertPromoteTypes(
        Output a,
        @In(variable = "") Output b,
        @Default("false") boolean promoteUnsafe,
        @Default("false") boolean pytorchScalarPromotion,

        @IrName("u64_integer_promotion_target") @Default("f32")
        ElementType u64IntegerPromotionTarget)
        implements Operation {
    @Override
    public List<TensorType> inferOutputs() {
        Promotion promotion = promotion();
        if (!promotion.safe() && !promoteUnsafe) {
            throw Problem.of("promoting %s and %s to %s is unsafe", a.type(), b.type(), promotion.type())
                    .hint("Pass promoteUnsafe = true to allow it.");
        }
        return List.of(a.tensorType().with(promotion.type()), b.tensorType().with(promotion.type()));
    }

    @Override
    public @Nullable List<Dim> inferValues(int output, TensorType type) {
        return CastOp.cast(output == 0 ? a : b, type.type());
    }

    private Promotion promotion() {
        Promotion usual = Promotion.of(a.type(), b.type(), u64IntegerPromotionTarget);
        boolean oneKind = (a.type().isFloat() && b.type().isFloat())
                || (a.type().isInteger() && b.type().isInteger());
        if (!pytorchScalarPromotion || !oneKind || a.type() == b.type()) {
            return usual;
        }
        require(
                a.shape().hasRank() && b.shape().hasRank(),
                "the type depends on which input is a scalar, but a rank is not known");
        boolean scalarA = a.shape().rank() == 0;
        if (scalarA == (b.shape().rank() == 0)) {
            return usual;
        }
        return scalarA ? Promotion.ofScalar(a.type(), b.type()) : Promotion.ofScalar(b.type(), a.type());
    }
}
