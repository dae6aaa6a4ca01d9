package dev.ovdsl.ops.pass;

import static dev.ovdsl.ops.ElementType.STRING;
import static dev.ovdsl.ops.define.Sources.constant;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.indexing.IndexingOps.slice;
import static dev.ovdsl.ops.opset.shape.ShapeOps.assumeShape;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.arithmetic.Maximum;
import dev.ovdsl.ops.opset.control.If;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.indexing.Slice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// The CPU can reuse the memory of an If's result of changing size before it is read. It does not if the reader is a
/// node whose shape depends on data, so the result is sliced, whole, up to an end that only the If knows.
public final class SafeBranches {
    private static final long BEYOND_ANY_SIZE = Integer.MAX_VALUE - 1;

    // The end comes from one more result of both branches. Its value marks the If as done, also in a file.
    private static final long MARK = 0x0D51_0001;
    private static final long MARK_AROUND_LOOP = 0x0D51_0002;

    private SafeBranches() {}

    /// The results of an If, safe to read.
    public static List<Output> of(Node branch) {
        boolean safe = hasMark(branch, MARK)
                || guardsLoop(branch)
                || branch.outputs().stream().allMatch(result -> openAxis(result) < 0);
        return safe ? branch.outputs() : marked(branch, MARK);
    }

    /// Like [#of], for an If that runs a loop unless it would make no trip.
    static List<Output> aroundLoop(Node branch) {
        return marked(branch, MARK_AROUND_LOOP);
    }

    static boolean guardsLoop(Node node) {
        return hasMark(node, MARK_AROUND_LOOP);
    }

    /// Whether this is one of the slices made here.
    static boolean keepsResult(Node node) {
        return node.op() instanceof Slice slice
                && slice.stop().node().op() instanceof Maximum end
                && (hasMark(end.a().node(), MARK) || guardsLoop(end.a().node()));
    }

    private static boolean hasMark(Node node, long mark) {
        return node.op() instanceof If op
                && Arrays.equals(op.thenBody().outputs().getLast().value().longs(), new long[] {mark});
    }

    private static List<Output> marked(Node branch, long mark) {
        var op = (If) branch.op();
        var bodies = Map.of(
                "then_body", withResult(op.thenBody(), mark),
                "then_port_map", withLast(op.thenPortMap(), op.thenBody()),
                "else_body", withResult(op.elseBody(), mark),
                "else_port_map", withLast(op.elsePortMap(), op.elseBody()));
        List<Output> results = branch.with(branch.inputs(), bodies).outputs();
        Output end = maximum(results.getLast(), BEYOND_ANY_SIZE);
        return results.subList(0, results.size() - 1).stream()
                .map(result -> kept(result, end))
                .toList();
    }

    private static Model withResult(Model body, long mark) {
        var outputs = new ArrayList<>(body.outputs());
        outputs.add(new Model.Port("$mark" + outputs.size(), Scope.atRoot(() -> constant(List.of(mark)))));
        return Model.of(body.name(), body.inputs(), outputs, body.sinks(), body.info());
    }

    private static PortMap withLast(PortMap ports, Model body) {
        var outputs = new ArrayList<>(ports.outputs());
        outputs.add(new PortMap.Last(body.outputs().size()));
        return new PortMap(ports.inputs(), outputs);
    }

    private static Output kept(Output result, Output end) {
        int axis = openAxis(result);
        if (axis < 0) {
            return result;
        }
        Output whole = slice(result, List.of(0L), end, List.of(1L), options -> options.axes(List.of((long) axis)));
        return assumeShape(whole, result.shape());
    }

    /// The first axis whose size is not static, or -1.
    private static int openAxis(Output value) {
        Shape shape = value.shape();
        return IntStream.range(0, shape.hasRank() && value.type() != STRING ? shape.rank() : 0)
                .filter(axis -> !shape.dim(axis).isStatic())
                .findFirst()
                .orElse(-1);
    }
}
