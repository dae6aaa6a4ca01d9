package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseAnd;
import static dev.ovdsl.ops.opset.matrix.MatrixOps.matMul;
import static dev.ovdsl.ops.opset.shape.ShapeOps.squeeze;
import static dev.ovdsl.ops.opset.shape.ShapeOps.unsqueeze;
import static java.util.Objects.requireNonNullElse;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.BinaryOp;
import dev.ovdsl.ops.opset.UnaryOp;
import dev.ovdsl.ops.opset.matrix.MatMul;
import java.util.List;

/// Matrix products that the CPU gets wrong: of vectors, of a stack of weights, and those whose sums have no terms.
public final class SafeProducts {
    private SafeProducts() {}

    /// The value of a MatMul. The CPU fails on a static inner size of 0, or loses the other sizes, so such a sum gets
    /// one term that is zero.
    public static Output of(Node node) {
        var op = (MatMul) node.op();
        if (!node.output().shape().hasRank() || !innerSize(op).is(0)) {
            return node.output();
        }
        Output product = node.withInputs(List.of(withOneTerm(op.a(), innerOfA(op)), withOneTerm(op.b(), innerOfB(op))))
                .output();
        return SizePlaces.like(convert(product, node.output().type()), node.output());
    }

    /// The CPU fuses an elementwise op into the product before it, and then fails if the inner size turns out to be 0.
    /// It does not fuse the subtraction of a zero that comes at run time, and `node` fuses with that in its place.
    static Node unfused(Node node, Origins origins) {
        boolean elementwise = node.op() instanceof UnaryOp || node.op() instanceof BinaryOp;
        for (int port = 0; elementwise && port < node.inputs().size(); port++) {
            Output input = node.inputs().get(port);
            if (input.type().isFloat()
                    && origins.unmoved(input).node().op() instanceof MatMul op
                    && mayHaveNoTerms(op)
                    && node.inputs().stream()
                            .allMatch(other -> other == input || origins.of(other) == Origins.Origin.CONSTANTS)) {
                Output zero = squeeze(bitwiseAnd(SizePlaces.size(op.a(), innerOfA(op)), 0));
                Output apart = subtract(input, convert(zero, input.type()));
                return node.withInputs(node.inputs().stream()
                        .map(one -> one == input ? apart : one)
                        .toList());
            }
        }
        return node;
    }

    /// The value of a MatMul, by one with more axes where it needs them. OpenVINO moves a factor of the result into the
    /// right operand, as if a vector's axis were in the result.
    static Output ofMatrices(Node node, Origins origins) {
        var op = (MatMul) node.op();
        boolean column = op.b().shape().rank() == 1;
        boolean row = op.a().shape().rank() == 1 && (column || op.b().shape().rank() > 3);
        boolean stack = repeatsOverWeights(op) && origins.of(op.b()) == Origins.Origin.CONSTANTS;
        if (!row && !column && !stack) {
            return node.output();
        }
        Output product = matMul(
                row ? unsqueeze(op.a(), 0) : op.a(),
                column || stack ? unsqueeze(op.b(), column ? 1 : 0) : op.b(),
                options -> options.transposeA(op.transposeA() && op.a().shape().rank() > 1)
                        .transposeB(op.transposeB() && !column));
        int[] added = stack ? new int[] {0} : row && column ? new int[] {0, 1} : new int[] {row ? -2 : -1};
        return SizePlaces.like(squeeze(product, options -> options.axes(added)), node.output());
    }

    /// On dynamic shapes, the kernel for weights of three axes needs one matrix on the left for each of theirs.
    private static boolean repeatsOverWeights(MatMul op) {
        Shape left = op.a().shape();
        Shape right = op.b().shape();
        return right.rank() == 3
                && !right.dim(0).is(1)
                && !left.isStatic()
                && (left.rank() == 2 || (left.rank() == 3 && left.dim(0).canBe(1)));
    }

    private static boolean mayHaveNoTerms(MatMul op) {
        return op.a().shape().hasRank()
                && op.b().shape().hasRank()
                && innerSize(op).canBe(0);
    }

    private static Dim innerSize(MatMul op) {
        Dim ofA = op.a().shape().dim(innerOfA(op));
        return requireNonNullElse(ofA.merge(op.b().shape().dim(innerOfB(op))), ofA);
    }

    private static int innerOfA(MatMul op) {
        int rank = op.a().shape().rank();
        return op.transposeA() && rank > 1 ? rank - 2 : rank - 1;
    }

    private static int innerOfB(MatMul op) {
        int rank = op.b().shape().rank();
        return !op.transposeB() && rank > 1 ? rank - 2 : rank - 1;
    }

    private static Output withOneTerm(Output operand, int inner) {
        return SizePlaces.zeros(F32, SizePlaces.sizes(operand, axis -> axis == inner, _ -> constant(new long[] {1})));
    }
}
