package dev.ovdsl.benchmarks.peers;

import static dev.ovdsl.ops.ElementType.I64;

import com.google.common.collect.Streams;
import dev.ovdsl.benchmarks.Contender;
import dev.ovdsl.benchmarks.Graphs;
import dev.ovdsl.dsl.Weights;
import dev.ovdsl.ops.NdArray;
import java.nio.file.Path;
import java.util.Map;
import org.tensorflow.Graph;
import org.tensorflow.Operand;
import org.tensorflow.Session;
import org.tensorflow.ndarray.Shape;
import org.tensorflow.ndarray.StdArrays;
import org.tensorflow.ndarray.buffer.DataBuffers;
import org.tensorflow.op.Ops;
import org.tensorflow.op.core.Placeholder;
import org.tensorflow.types.TFloat32;

/// Builds the chain of [Graphs] in TensorFlow Java. Arguments: a file with `x`, `w` and `c`, the number of blocks.
final class TensorFlowGraphs {
    private TensorFlowGraphs() {}

    static void main(String[] args) throws Exception {
        var given = Weights.open(Path.of(args[0]));
        int blocks = Integer.parseInt(args[1]);
        Contender.serve(Map.of("build", () -> chain(given, blocks)), () -> {
            try (Graph whole = chain(given, blocks);
                    Graph part = chain(given, Graphs.CHECKED_BLOCKS);
                    var session = new Session(part);
                    var result = session.runner()
                            .feed("x", tensor(given.array("x")))
                            .fetch("y")
                            .run()) {
                float[] y = StdArrays.array2dCopyOf((TFloat32) result.get(0))[0];
                long products = Streams.stream(whole.operations())
                        .filter(op -> op.type().equals("MatMul"))
                        .count();
                return Map.of("build", NdArray.scalar(I64, products), "build values", NdArray.wrap(y, 1, y.length));
            }
        });
    }

    private static Graph chain(Weights given, int blocks) {
        var graph = new Graph();
        var tf = Ops.create(graph);
        Operand<TFloat32> w = tf.constantOf(tensor(given.array("w")));
        Operand<TFloat32> c = tf.constantOf(tensor(given.array("c")));
        Operand<TFloat32> h = tf.withName("x")
                .placeholder(
                        TFloat32.class,
                        Placeholder.shape(Shape.of(given.array("x").dims())));
        for (int block = 0; block < blocks; block++) {
            h = tf.math.add(tf.math.mul(tf.nn.relu(tf.math.add(tf.linalg.matMul(h, w), c)), tf.constant(0.25f)), h);
        }
        tf.withName("y").identity(h);
        return graph;
    }

    private static TFloat32 tensor(NdArray array) {
        return TFloat32.tensorOf(Shape.of(array.dims()), DataBuffers.of(array.toFloatArray()));
    }
}
