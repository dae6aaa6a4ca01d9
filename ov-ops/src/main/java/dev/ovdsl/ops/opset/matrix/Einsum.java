package dev.ovdsl.ops.opset.matrix;

import static dev.ovdsl.ops.Accepts.NUMERIC;
import static dev.ovdsl.ops.Problem.orFail;
import static dev.ovdsl.ops.Problem.require;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.SingleOutputOp;
import dev.ovdsl.ops.TensorType;
import dev.ovdsl.ops.define.In;
import dev.ovdsl.ops.define.Op;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Multiplies, sums, transposes and takes diagonals as an equation in Einstein's notation says.
///
/// @param equation such as `bij,bjk->bik`: a letter for each axis, and `...` for any number of them. Letters missing
///     from the output are summed over. Without an arrow the output has the letters that occur once, sorted
@Op(opset = 7)
public record Einsum(@In(NUMERIC) List<Output> inputs, String equation) implements SingleOutputOp {
    @Override
    public TensorType infer() {
        Equation parsed = Equation.parse(equation);
        int terms = parsed.inputs().size();
        require(terms == inputs.size(), "the equation \"%s\" is for %d inputs, not %d", equation, terms, inputs.size());
        var sizes = new HashMap<Character, Shape>();
        for (int i = 0; i < terms; i++) {
            bind(parsed.inputs().get(i), inputs.get(i).shape())
                    .forEach((label, size) -> sizes.merge(
                            label,
                            size,
                            (x, y) -> orFail(x.broadcast(y), "%s is both %s and %s", describe(label), x, y)));
        }
        Shape result = Shape.SCALAR;
        for (char label : parsed.output().toCharArray()) {
            result = result.concat(sizes.getOrDefault(label, Shape.ofRank(label == Equation.ELLIPSIS ? 0 : 1)));
        }
        return inputs.getFirst().tensorType().with(result);
    }

    /// Spells out the output of a diagonal, which OpenVINO would imply wrongly, and drops line breaks.
    @Override
    public void adjustIr(Map<String, String> attributes) {
        Equation parsed = Equation.parse(equation);
        attributes.put("equation", parsed.hasDiagonal() ? parsed.toString() : equation.replaceAll("\\s", ""));
    }

    /// The axes behind each label of one input: one for a letter, any number for the ellipsis.
    private static Map<Character, Shape> bind(String term, Shape shape) {
        boolean open = term.indexOf(Equation.ELLIPSIS) >= 0;
        if (!shape.hasRank()) {
            // As in OpenVINO, such an input is taken not to stretch the sizes that the others give its letters.
            return open ? Map.of(Equation.ELLIPSIS, shape) : Map.of();
        }
        int letters = term.length() - (open ? 1 : 0);
        int spare = shape.rank() - letters;
        require(
                open ? spare >= 0 : spare == 0,
                "\"%s\" names %d axes, but its input is %s",
                Equation.spell(term),
                letters,
                shape);
        var sizes = new HashMap<Character, Shape>();
        int axis = 0;
        for (int place = 0; place < term.length(); place++) {
            char label = term.charAt(place);
            if (label == Equation.ELLIPSIS) {
                sizes.put(label, shape.slice(axis, axis + spare));
                axis += spare;
            } else {
                sizes.merge(
                        label,
                        Shape.of(shape.dim(axis++)),
                        (x, y) -> orFail(x.merge(y), "the diagonal '%c' has the unequal sizes %s and %s", label, x, y));
            }
        }
        return sizes;
    }

    private static String describe(char label) {
        return label == Equation.ELLIPSIS ? "the ellipsis" : "the label '" + label + "'";
    }
}
