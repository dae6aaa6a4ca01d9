package dev.ovdsl.dsl.einx;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.SYNTAX;

import dev.ovdsl.dsl.einx.parse.Span;
import dev.ovdsl.dsl.einx.solve.Solver;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Optional;
import java.util.function.Function;

/// The calls that only solve a pattern, and build nothing.
final class Shapes {
    private Shapes() {}

    static <T> T solve(Invocation call, Function<Solver, T> question) {
        return call.run(pattern -> {
            if (!pattern.outputs().isEmpty()) {
                int arrow = call.pattern().indexOf("->");
                throw SYNTAX.at(new Span(arrow, arrow + 2), "a pattern to solve has no arrow");
            }
            var operands = new ArrayList<>();
            for (int i = 0; i < call.operands().size(); i++) {
                operands.add(
                        switch (call.operands().get(i)) {
                            case null -> Optional.empty();
                            case TensorFactory factory -> factory;
                            case Shape shape -> shape;
                            default -> call.tensor(i);
                        });
            }
            return question.apply(new Solver(pattern, operands, call.sizes()));
        });
    }
}
