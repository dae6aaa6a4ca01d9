package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.opset.control.If;
import dev.ovdsl.ops.opset.control.Loop;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.TensorIterator;
import dev.ovdsl.ops.opset.convolution.Convolution;
import dev.ovdsl.ops.opset.convolution.ConvolutionBackpropData;
import dev.ovdsl.ops.opset.convolution.GroupConvolution;
import dev.ovdsl.ops.opset.convolution.GroupConvolutionBackpropData;
import dev.ovdsl.ops.opset.indexing.Gather;
import dev.ovdsl.ops.opset.matrix.MatMul;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// A constant matrix at an input of a layer, with a row for each of the layer's results where it can be so.
///
/// @param port the place among the inputs of `user`
public record WeightUse(Node user, int port, Role role, WeightMatrix matrix) {
    /// What a layer does with its weight.
    public enum Role {
        /// A MatMul, with a row for each output feature.
        DENSE,
        /// Any other factor of a MatMul.
        FACTOR,
        /// A Gather, with a row for each entry.
        TABLE,
        /// A convolution, with a row for each output channel.
        FILTER,
        /// A transposed convolution.
        TRANSPOSED_FILTER,
        /// A branch or a loop whose body does one of the others.
        CAPTURED
    }

    /// The weights of a node.
    public static List<WeightUse> of(Node node) {
        var uses = new ArrayList<WeightUse>();
        ports(node).forEach((port, role) -> {
            WeightMatrix matrix = matrix(node, node.inputs().get(port), role);
            if (matrix != null && matrix.rows() > 1 && matrix.columns() > 1) {
                uses.add(new WeightUse(node, port, role, matrix));
            }
        });
        return uses;
    }

    /// The weight as the node has it.
    public Output value() {
        return user.inputs().get(port);
    }

    /// The shape in which [#feed] takes the matrix.
    public Shape shape() {
        return role == Role.DENSE ? Shape.ofSizes(matrix.rows(), matrix.columns()) : value().shape();
    }

    /// A copy of `node`, which is the user or a copy of it, that takes the matrix from `rows`.
    public Node feed(Node node, Output rows) {
        var inputs = new ArrayList<>(node.inputs());
        inputs.set(port, rows);
        return node.with(inputs, role == Role.DENSE ? Map.of("transpose_b", true) : Map.of());
    }

    private static Map<Integer, Role> ports(Node node) {
        return switch (node.op()) {
            case MatMul product -> {
                Shape b = product.b().shape();
                yield new TreeMap<>(Map.of(0, Role.FACTOR, 1, b.hasRank() && b.rank() == 2 ? Role.DENSE : Role.FACTOR));
            }
            case Gather _ -> Map.of(0, Role.TABLE);
            case Convolution _, GroupConvolution _ -> Map.of(1, Role.FILTER);
            case ConvolutionBackpropData _, GroupConvolutionBackpropData _ -> Map.of(1, Role.TRANSPOSED_FILTER);
            case Loop loop -> captured(loop.body(), loop.portMap(), new TreeMap<>());
            case TensorIterator scan -> captured(scan.body(), scan.portMap(), new TreeMap<>());
            case If branch ->
                captured(
                        branch.elseBody(),
                        branch.elsePortMap(),
                        captured(branch.thenBody(), branch.thenPortMap(), new TreeMap<>()));
            default -> Map.of();
        };
    }

    private static Map<Integer, Role> captured(Model body, PortMap ports, Map<Integer, Role> found) {
        var weights = new HashSet<Output>();
        for (Node node : body.nodes()) {
            ports(node).keySet().forEach(port -> weights.add(node.inputs().get(port)));
        }
        for (PortMap.In in : ports.inputs()) {
            if (in instanceof PortMap.Whole
                    && weights.contains(body.inputs().get(in.parameter()).value())) {
                found.put(in.input(), Role.CAPTURED);
            }
        }
        return found;
    }

    private static @Nullable WeightMatrix matrix(Node node, Output value, Role role) {
        Shape shape = value.shape();
        if (!shape.isStatic() || shape.rank() < 2) {
            return null;
        }
        boolean grouped = node.op() instanceof GroupConvolution || node.op() instanceof GroupConvolutionBackpropData;
        int firstInRow = switch (role) {
            case FILTER, TRANSPOSED_FILTER -> grouped ? 2 : 1;
            case DENSE, FACTOR, TABLE, CAPTURED -> shape.rank() - 1;
        };
        WeightMatrix stored = WeightMatrix.of(
                value, shape.slice(firstInRow, shape.rank()).elements().value());
        boolean turned = role == Role.DENSE && node.op() instanceof MatMul product && !product.transposeB();
        return stored != null && turned ? stored.transposed() : stored;
    }
}
