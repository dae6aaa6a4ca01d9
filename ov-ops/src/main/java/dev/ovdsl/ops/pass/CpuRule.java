package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.opset.arithmetic.Abs;
import dev.ovdsl.ops.opset.control.Assign;
import dev.ovdsl.ops.opset.control.If;
import dev.ovdsl.ops.opset.control.Loop;
import dev.ovdsl.ops.opset.control.ReadValue;
import dev.ovdsl.ops.opset.control.TensorIterator;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.indexing.Slice;
import dev.ovdsl.ops.opset.indexing.StridedSlice;
import dev.ovdsl.ops.opset.logic.Select;
import dev.ovdsl.ops.opset.matrix.MatMul;
import dev.ovdsl.ops.opset.reduction.TopK;
import dev.ovdsl.ops.opset.sequence.GruSequence;
import dev.ovdsl.ops.opset.sequence.LstmSequence;
import dev.ovdsl.ops.opset.sequence.RnnSequence;
import dev.ovdsl.ops.opset.shape.Concat;
import dev.ovdsl.ops.opset.shape.Pad;
import dev.ovdsl.ops.opset.shape.ReshapingOp;
import dev.ovdsl.ops.opset.shape.Roll;
import dev.ovdsl.ops.opset.shape.Transpose;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Respells each node that the CPU plugin would get wrong or die of. A form that is safe already is left as it is.
final class CpuRule implements Rule {
    private final Origins origins = new Origins();

    /// Whether this is a branch that is taken only if its loop makes a trip.
    private final boolean loopIsEntered;

    CpuRule(boolean loopIsEntered) {
        this.loopIsEntered = loopIsEntered;
    }

    @Override
    public @Nullable List<Output> apply(Node given) {
        if (given.inputs().isEmpty() && !(given.op() instanceof ReadValue)) {
            return null;
        }
        Node node = Bodies.hasBody(given)
                ? Bodies.change(given, body -> Rewriter.rewrite(body, new CpuRule(SafeBranches.guardsLoop(given))))
                : given;
        // In a scope of their own, added nodes leave the automatic names of the others as they are.
        try (var _ = Scope.open("cpu")) {
            List<Output> empty = node.op().isPure() ? Empties.of(node) : null;
            List<Output> safe = empty == null ? respelled(node) : empty;
            return safe.equals(given.outputs()) ? null : safe;
        }
    }

    /// [#apply] goes into bodies itself, since it knows whose they are.
    @Override
    public @Nullable Rule forBody() {
        return null;
    }

    private List<Output> respelled(Node node) {
        return switch (node.op()) {
            case If _ -> SafeBranches.of(node);
            case Loop _, TensorIterator _ -> loopIsEntered ? SafeScans.of(node).outputs() : SafeLoops.of(node);
            case GruSequence _, LstmSequence _, RnnSequence _ ->
                SafeSequences.losesLengths(node) ? SafeSequences.of(node) : node.outputs();
            case TopK _ -> SafeForms.mayTakeNone(node) ? SafeForms.ranked(SafePositions.of(node)) : node.outputs();
            case Slice _, StridedSlice _ -> List.of(SafeBounds.sliced(node));
            case Transpose op -> orSame(node, SafeReshapes.of(node, op));
            case Pad _ -> List.of(SafeForms.padded(node));
            case ReadValue _, Assign _ -> List.of(SafeForms.narrowState(node));
            case MatMul _ -> List.of(SafeProducts.of(node));
            case ReshapingOp _ -> {
                Node checked = SafeReshapes.sizeChecked(node, origins);
                yield orSame(checked, SafeReshapes.of(checked));
            }
            case Concat _ -> SafeReshapes.sizeChecked(node, origins).outputs();
            case Gather _ -> List.of(gathered(node));
            case Select _ -> SafeForms.withoutConditionAsChoice(node).outputs();
            case Roll op -> orSame(node, SafeForms.of(node, op));
            case Abs(Output data) when mayBeDropped(data) -> List.of(SafeForms.magnitude(data));
            default -> SafePositions.of(SafeProducts.unfused(node, origins)).outputs();
        };
    }

    private static Output gathered(Node node) {
        Output only = SafeForms.onlyEntry((Gather) node.op());
        if (only != null) {
            return only;
        }
        Node checked = SafePositions.of(node);
        Output unbatched = SafeForms.of((Gather) checked.op());
        return SafePositions.gathered(unbatched == null ? checked : unbatched.node());
    }

    private boolean mayBeDropped(Output data) {
        List<Dim> values = data.values();
        return data.type().isSigned()
                && origins.of(data).compareTo(Origins.Origin.SIZES) <= 0
                && (values == null || values.stream().anyMatch(value -> value.min() < 0));
    }

    private static List<Output> orSame(Node node, @Nullable Output safe) {
        return safe == null ? node.outputs() : List.of(safe);
    }
}
