package dev.ovdsl.ops.edit;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.pass.LiveState;
import dev.ovdsl.ops.pass.Passes;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Fixes or bounds the sizes of a finished model, infers it again and simplifies it.
///
///     Model forNpu = Sizes.fix(model, Map.of("batch", 1, "tokens", 128));
public final class Sizes {
    private Sizes() {}

    /// The named sizes of `model`, those of its inputs first.
    public static Set<String> names(Model model) {
        var names = new LinkedHashSet<String>();
        for (Node node : model.nodes()) {
            for (Output output : node.outputs()) {
                if (output.shape().hasRank()) {
                    output.shape().dims().forEach(dim -> names.addAll(dim.names()));
                }
            }
        }
        return names;
    }

    /// `model` with named sizes narrowed. A value is a number, a [Dim], or bounds such as `"1..512"`, and must agree
    /// with the bounds that the size has. A size that is only bounded keeps its name.
    public static Model fix(Model model, Map<String, ?> sizes) {
        Set<String> known = names(model);
        var dims = new HashMap<String, Dim>();
        sizes.forEach((name, size) -> {
            Problem.require(
                    known.contains(name),
                    "The model \"%s\" has no size \"%s\"; it has %s",
                    model.name(),
                    name,
                    known.isEmpty() ? "no named sizes, so set the shapes of its inputs" : known);
            dims.put(name, oneSize(name, size));
        });
        return resize(model, dims, Map.of());
    }

    /// Like [#fix(Model, Map)], from text such as `batch=1,tokens=1..512`.
    public static Model fix(Model model, String sizes) {
        var parsed = new LinkedHashMap<String, String>();
        for (String entry : sizes.split(",", -1)) {
            String[] sides = entry.split("=", -1);
            Problem.require(sides.length == 2, "\"%s\" is not name=size, as in batch=1,tokens=1..512", entry);
            String name = sides[0].strip();
            Problem.require(parsed.put(name, sides[1]) == null, "The size \"%s\" is given twice", name);
        }
        return fix(model, parsed);
    }

    /// `model` with other shapes for some inputs. Where an axis had a name, all axes with that name follow it.
    /// Constants stay as they are, so a size that the model has written into one does not follow.
    public static Model withInputShapes(Model model, Map<String, Shape> shapes) {
        var dims = new HashMap<String, Dim>();
        var inputShapes = new HashMap<Node, Shape>();
        shapes.forEach((name, shape) -> {
            Output input = model.input(name).value();
            Problem.require(shape != null, "The shape of the input \"%s\" is null", name);
            inputShapes.put(input.node(), shape);
            bind(input.shape(), shape, dims);
        });
        inputShapes.replaceAll((node, shape) -> followNames(node.output().shape(), shape, dims));
        return resize(model, dims, inputShapes);
    }

    /// Notes in `sizes` what each name in `declared` stands for, given that the shape is `actual`.
    static void bind(Shape declared, Shape actual, Map<String, Dim> sizes) {
        for (int axis = 0; axis < sharedRank(declared, actual); axis++) {
            String name = plainName(declared.dim(axis));
            if (name != null) {
                Dim size = actual.dim(axis);
                Dim earlier = sizes.getOrDefault(name, size);
                Dim both = earlier.merge(size);
                sizes.put(name, Problem.orFail(both, "The size \"%s\" cannot be both %s and %s", name, earlier, size));
            }
        }
    }

    /// `size`, under `name` if it has none of its own.
    static Dim keepingName(String name, Dim size) {
        return size.name() == null ? size.withName(name) : size;
    }

    private static Shape followNames(Shape declared, Shape given, Map<String, Dim> sizes) {
        Shape shape = given;
        for (int axis = 0; axis < sharedRank(declared, given); axis++) {
            String name = plainName(declared.dim(axis));
            if (name != null) {
                Dim followed = declared.dim(axis).substitute(_ -> sizeOf(name, sizes));
                shape = shape.with(
                        axis,
                        Problem.orFail(followed, "The size %s cannot be %s", declared.dim(axis), given.dim(axis)));
            }
        }
        return shape;
    }

    private static Model resize(Model model, Map<String, Dim> sizes, Map<Node, Shape> inputShapes) {
        var renaming = new Renaming(name -> sizeOf(name, sizes), UnaryOperator.identity());
        return Passes.simplify(LiveState.check(renaming.apply(model, inputShapes)));
    }

    private static Dim sizeOf(String name, Map<String, Dim> sizes) {
        return keepingName(name, sizes.getOrDefault(name, Dim.UNKNOWN));
    }

    private static int sharedRank(Shape first, Shape second) {
        return first.hasRank() && second.hasRank() && first.rank() == second.rank() ? first.rank() : 0;
    }

    /// The name of a size that is no product.
    private static @Nullable String plainName(Dim dim) {
        return dim.names().size() == 1 && dim.names().getFirst().equals(dim.name()) ? dim.name() : null;
    }

    private static Dim oneSize(String name, Object size) {
        Shape parsed = Shape.of(size);
        Problem.require(parsed.rank() == 1, "The size \"%s\" needs one number or range, not %s", name, parsed);
        return parsed.dim(0);
    }
}
