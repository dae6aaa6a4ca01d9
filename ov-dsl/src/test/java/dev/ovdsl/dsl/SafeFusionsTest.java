package dev.ovdsl.dsl;

import static dev.ovdsl.ops.ElementType.F32;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ovdsl.dsl.Cpu.Form;
import dev.ovdsl.dsl.flow.Flow;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.pass.Passes;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Arithmetic that OpenVINO fuses into something else. It folds a program of constants before it fuses anything. */
class SafeFusionsTest {
    private record Program(String name, NdArray x, UnaryOperator<Tensor> steps) {
        @Override
        public String toString() {
            return name;
        }

        Model on(Shape shape) {
            var g = new Graph("fused");
            return g.output("y", steps.apply(g.input("x", x.type(), shape))).build();
        }
    }

    static List<Program> products() {
        return List.of(
                new Program(
                        "a vector of one", any(1, 4, 1), x -> x.matmul(any(1)).rmul(any(1))),
                new Program(
                        "a vector, then a factor for each row",
                        any(3, 3),
                        x -> x.matmul(any(3)).mul(any(3))),
                new Program(
                        "a vector, then a negation",
                        any(2, 4, 3),
                        x -> x.matmul(any(3)).neg()),
                new Program(
                        "a vector on the left",
                        any(3),
                        x -> x.matmul(any(3, 3, 3, 3)).mul(any(3, 1, 3))),
                new Program("a matrix by a stack of weights", any(4, 3), x -> x.matmul(any(2, 3, 5))),
                new Program(
                        "a batch of one by a stack",
                        any(1, 4, 3),
                        x -> x.matmul(any(2, 3, 5)).add(any(5))),
                new Program(
                        "a bias for axis 1",
                        any(2, 3, 4, 3),
                        x -> x.matmul(any(3, 3)).tanh().add(any(3, 1, 1))),
                new Program(
                        "a bias with more axes",
                        any(4, 3),
                        x -> x.matmul(any(3, 2)).add(any(1, 1, 2))),
                new Program(
                        "a scale for run-time columns",
                        any(4, 3),
                        x -> constant(2, 3).matmul(x.T()).mul(any(4))),
                new Program(
                        "a bias that stretches a column",
                        any(3, 1),
                        x -> constant(2, 3).matmul(x).add(any(4))));
    }

    static List<Program> reductions() {
        return List.of(
                new Program(
                        "a sum of the last axis", any(3, 3, 3), x -> x.sum(-1).mul(any(3))),
                new Program(
                        "a sum of the first axis",
                        any(2, 3, 4),
                        x -> x.sum(0).tanh().add(any(3, 1))),
                new Program(
                        "a sum that is stretched",
                        any(4, 1, 3, 3),
                        x -> x.keepDims().sum(2, 3).mul(any(3, 1, 1))),
                new Program("a standard score by a mean without its axis", any(3, 3), x -> {
                    Tensor centred = x.sub(x.mean(1));
                    return centred.div(
                            centred.square().keepDims().mean(1).add(0.1).sqrt());
                }),
                new Program(
                        "a length without its axis",
                        any(3, 3),
                        x -> x.div(x.square().sum(1).add(0.1).sqrt())),
                new Program(
                        "a root mean square without its axis",
                        any(3, 3),
                        x -> x.div(x.square().mean(-1).add(0.1).sqrt()).mul(any(3))),
                new Program("a gain with more axes", any(2, 3), x -> rms(x).mul(any(1, 1, 3))),
                new Program("a gain that stretches", any(1, 3, 1), x -> rms(x).mul(any(3))));
    }

    static List<Program> activations() {
        return List.of(
                new Program(
                        "a slope with more axes",
                        any(3),
                        x -> x.mul(x.mul(any(1, 1)).sigmoid())),
                new Program(
                        "equal slopes that stretch",
                        any(3, 1),
                        x -> x.mul(x.mul(new float[] {2, 2}).sigmoid())),
                new Program(
                        "a run-time slope",
                        any(5),
                        x -> x.mul(x.mul(x.get("1:2")).sigmoid())),
                new Program("an exponent with more axes", any(3), x -> x.sin().mul(x.pow(new float[][] {{-1}}))),
                new Program(
                        "an integer factor with more axes",
                        NdArray.of(new int[] {1, 2, 3}, 3),
                        x -> x.add(x.square().mul(new int[][] {{-1}}))),
                new Program(
                        "nearly GELU by erf",
                        any(40),
                        x -> x.mul(0.5).mul(x.mul(0.708).erf().add(1))),
                new Program("nearly GELU by tanh", any(40), x -> geluTanh(x, 0.8)));
    }

    static List<Program> soundFusions() {
        return List.of(
                new Program(
                        "a dense layer",
                        any(2, 3, 4, 3),
                        x -> x.matmul(any(3, 5)).add(any(5)).gelu().mul(2)),
                new Program(
                        "a vector on the left", any(3), x -> x.matmul(any(3, 5)).mul(any(5))),
                new Program("a norm", any(2, 3), x -> rms(x).mul(any(3))),
                new Program("a mean of the first axis", any(2, 3), x -> x.sub(x.mean(0))),
                new Program("GELU", any(3), x -> geluTanh(x, 0.7978845608)));
    }

    @ParameterizedTest
    @MethodSource({"products", "reductions", "activations"})
    void givesWhatFoldingGives(Program program) {
        NdArray expected = Cpu.run(Form.CONSTANTS, program.steps, program.x);
        for (Form form : List.of(Form.STATIC_INPUTS, Form.DYNAMIC_INPUTS)) {
            NdArray actual = Cpu.run(form, program.steps, program.x);
            assertThat(actual.shape()).as("%s", form).isEqualTo(expected.shape());
            assertThat(actual.toDoubleArray()).as("%s", form).containsExactly(expected.toDoubleArray(), within(2e-5));
        }
        for (Shape shape : List.of(program.x.shape(), Shape.ofRank(program.x.rank()))) {
            Model safe = Passes.forCpu(program.on(shape));
            assertThat(Passes.forCpu(safe)).isSameAs(safe);
        }
    }

    @ParameterizedTest
    @MethodSource
    void soundFusions(Program program) {
        Model model = program.on(program.x.shape());
        assertThat(Passes.forCpu(model)).isSameAs(model);
    }

    @Test
    void aSumInALoop() {
        NdArray x = NdArray.of(new float[] {1, 1, 1, 1, 1, 1, 1, 1}, 2, 2, 2);
        UnaryOperator<Tensor> step =
                v -> v.sum(2).mul(new float[] {1, 10}).unsqueeze(2).add(v);
        assertThat(Cpu.run(Form.STATIC_INPUTS, v -> Flow.repeat(2, v, (_, carried) -> step.apply(carried)), x)
                        .toFloatArray())
                .containsExactly(9, 9, 441, 441, 9, 9, 441, 441);
    }

    private static Tensor rms(Tensor x) {
        return x.div(x.square().keepDims().mean(-1).add(0.1).sqrt());
    }

    private static Tensor geluTanh(Tensor x, double factor) {
        return x.mul(x.add(x.pow(3).mul(0.044715)).mul(factor).tanh().add(1).mul(0.5));
    }

    private static Tensor constant(long... shape) {
        return Tensor.constant(any(shape));
    }

    /** The same values for the same shape. */
    private static NdArray any(long... shape) {
        long count = Arrays.stream(shape).reduce(1, Math::multiplyExact);
        return NdArray.of(
                F32, new Random(Arrays.hashCode(shape)).doubles(count, -2, 2).toArray(), shape);
    }
}
