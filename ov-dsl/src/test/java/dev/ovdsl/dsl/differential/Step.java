package dev.ovdsl.dsl.differential;

import dev.ovdsl.dsl.Tensor;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/**
 * One call, both on tensors and in plain Java.
 *
 * @param text how it is written after its first operand, with {@code %s} for each further one
 * @param others the operands after the first
 */
record Step(
        String text,
        Accuracy accuracy,
        List<Term> others,
        Function<List<Tensor>, Tensor> onTensors,
        Function<List<Value>, Value> inJava) {

    /** What a device may do to floats in a step. Integers are always exact. */
    enum Accuracy {
        EXACT,
        /** Off by a few last digits of the operands and of the result. */
        ROUNDED,
        /** As rounded, and off by a few last digits of 1 besides. */
        APPROXIMATE
    }

    static Step of(String text, Accuracy accuracy, UnaryOperator<Tensor> onTensor, UnaryOperator<Value> inJava) {
        return new Step(text, accuracy, List.of(), x -> onTensor.apply(x.getFirst()), x -> inJava.apply(x.getFirst()));
    }

    static Step of(
            String text,
            Accuracy accuracy,
            Term other,
            BinaryOperator<Tensor> onTensors,
            BinaryOperator<Value> inJava) {
        return new Step(
                text,
                accuracy,
                List.of(other),
                x -> onTensors.apply(x.get(0), x.get(1)),
                x -> inJava.apply(x.get(0), x.get(1)));
    }
}
