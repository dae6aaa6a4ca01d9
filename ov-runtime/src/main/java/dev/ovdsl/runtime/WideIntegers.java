package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.BOOLEAN;
import static dev.ovdsl.ops.ElementType.F32;
import static dev.ovdsl.ops.ElementType.I64;
import static dev.ovdsl.ops.ElementType.U32;
import static dev.ovdsl.ops.ElementType.U64;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.subtract;
import static dev.ovdsl.ops.opset.conversion.ConversionOps.convert;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMax;
import static dev.ovdsl.ops.opset.reduction.ReductionOps.reduceMin;
import static dev.ovdsl.ops.opset.shape.ShapeOps.concat;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.opset.conversion.Convert;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Follows integer constants that do not fit i32, to which the devices cut them down, to where that would show.
///
/// As a limit or in a comparison, the largest i32 does as well as any larger number.
final class WideIntegers implements CompileChecks.Check {
    /// Ops whose results hold elements of any operand of their type.
    private static final Set<String> MIXING =
            Set.of("Concat", "Select", "ScatterUpdate", "ScatterNDUpdate", "Pad", "ReadValue");

    /// Ops whose results hold elements of their first operand.
    private static final Set<String> MOVING = Set.of(
            "Identity",
            "AssumeShape",
            "Convert",
            "Reshape",
            "Squeeze",
            "Unsqueeze",
            "Transpose",
            "Broadcast",
            "Tile",
            "Roll",
            "Gather",
            "GatherElements",
            "GatherND",
            "Slice",
            "StridedSlice",
            "Split",
            "VariadicSplit");

    private static final Set<String> COMPUTING = Set.of(
            "Add",
            "Subtract",
            "Multiply",
            "Divide",
            "Mod",
            "FloorMod",
            "Power",
            "SquaredDifference",
            "Negative",
            "Abs",
            "MatMul",
            "CumSum",
            "ReduceSum",
            "ReduceProd",
            "ReduceMean",
            "BitwiseAnd",
            "BitwiseOr",
            "BitwiseXor",
            "BitwiseNot",
            "BitwiseLeftShift",
            "BitwiseRightShift",
            "Range");

    private final Folding folding;

    /// For each value that may hold such numbers, one of them.
    private final Map<Output, Long> holders = new HashMap<>();

    /// Values that the runtime computes in 64 bits while compiling, and whose range has not been looked at yet.
    private final Set<Output> unseen = new HashSet<>();

    WideIntegers(Folding folding) {
        this.folding = folding;
    }

    @Override
    public @Nullable String problem(Node node) {
        Output result = node.outputs().getFirst();
        if (folding.folds(result)) {
            node.outputs().stream().filter(output -> isWide(output.type())).forEach(this::noteFolded);
            return null;
        }
        for (int port = 0; port < node.inputs().size(); port++) {
            Long number = numberIn(node.inputs().get(port));
            if (number != null) {
                if (isWide(result.type()) && passesOn(node.type().name(), port, number)) {
                    node.outputs().forEach(output -> holders.put(output, number));
                } else if (computes(node)) {
                    return describe(number);
                }
            }
        }
        return null;
    }

    @Override
    public @Nullable String problemAsOutput(Output value) {
        Long number = numberIn(value);
        return number == null ? null : describe(number);
    }

    private void noteFolded(Output value) {
        long[] known = value.longs();
        if (known != null) {
            note(value, known);
        } else if (mayGrow(value.node())
                && value.shape().hasRank()
                && !value.shape().isEmpty()) {
            unseen.add(value);
        }
    }

    private void note(Output value, long[] numbers) {
        Arrays.stream(numbers)
                .filter(one -> !fits(one, value.type()))
                .findFirst()
                .ifPresent(one -> holders.put(value, one));
    }

    private boolean mayGrow(Node node) {
        boolean widensOnly =
                node.op() instanceof Convert cast && !cast.data().type().isFloat();
        return (computes(node) && !widensOnly)
                || node.inputs().stream().anyMatch(input -> unseen.contains(input) || holders.containsKey(input));
    }

    private @Nullable Long numberIn(Output value) {
        if (unseen.remove(value)) {
            note(value, extremes(value));
        }
        return holders.get(value);
    }

    /// Roughly the least and the largest element, if they are beyond i32. They can leave the device only as floats, and
    /// nothing here may overflow in case it folds the value in 32 bits after all.
    private long[] extremes(Output value) {
        Output flat = reshape(convert(value, I64), List.of(-1L));
        Output mirroredLeast = subtract(-1, reduceMin(flat, 0, options -> options.keepDims(true)));
        Output ends = concat(List.of(mirroredLeast, reduceMax(flat, 0, options -> options.keepDims(true))), 0);
        NdArray excess = folding.evaluate(convert(subtract(maximum(ends, 0), Integer.MAX_VALUE), F32));
        return IntStream.range(0, 2)
                .filter(end -> excess.getDouble(end) > 0)
                .mapToLong(end -> {
                    long size = (long) (excess.getDouble(end) + Integer.MAX_VALUE);
                    return end == 0 ? -1 - size : size;
                })
                .toArray();
    }

    private static boolean passesOn(String op, int port, long number) {
        return MIXING.contains(op)
                || (MOVING.contains(op) && port == 0)
                || op.equals(number > 0 ? "Maximum" : "Minimum");
    }

    private static boolean computes(Node node) {
        return COMPUTING.contains(node.type().name())
                || (node.op() instanceof Convert cast && cast.destinationType() != BOOLEAN);
    }

    private static boolean isWide(ElementType type) {
        return type == I64 || type == U64 || type == U32;
    }

    private static boolean fits(long number, ElementType type) {
        return number == (int) number && (number >= 0 || type.isSigned());
    }

    private static String describe(long number) {
        return "a constant of about " + number + " reaches it, which the device cuts down to the range of i32";
    }
}
