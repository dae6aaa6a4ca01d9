package dev.ovdsl.dsl.draw;

import com.google.common.collect.ImmutableList;
import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Outline;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// What a drawing shows of a model: a box for each port and op. Constants, with the ops that only decompress or
/// rearrange them, are lines of text in the box that uses them.
final class Sketch {
    private static final int SHORT_CONSTANT = 6;
    private static final int DECOMPRESSION_STEPS = 8;

    /// @param op the op's name, or `Input` or `Output`
    /// @param weights the shapes of the large constants that it uses
    /// @param details its operands, attributes and results, a line each
    record Box(
            String name,
            String op,
            List<String> scope,
            List<Arrow> arrows,
            List<String> weights,
            List<String> details) {
        boolean isPort() {
            return op.equals("Input") || op.equals("Output");
        }

        /// A port's name, an op's own part of its name, or the op if that is all that its name says.
        String title() {
            String own = name.substring(name.lastIndexOf('/') + 1);
            if (isPort()) {
                return name;
            }
            return own.replaceFirst("_\\d+$", "").equalsIgnoreCase(op) ? op : op + " " + own;
        }
    }

    /// A value that comes from the box with the index `from`.
    record Arrow(int from, String type) {}

    private final Model model;
    private final Outline outline;
    private final List<String> outer;
    private final List<Box> boxes;
    private final Map<Node, Integer> indices = new HashMap<>();

    private Sketch(Model model, List<String> outer, List<Box> boxes) {
        this.model = model;
        this.outline = new Outline(model);
        this.outer = outer;
        this.boxes = boxes;
    }

    /// The boxes of `model`, each after those that it reads.
    static List<Box> of(Model model) {
        Problem.require(model != null, "A drawing needs a model");
        var sketch = new Sketch(model, List.of(), new ArrayList<>());
        sketch.addAll();
        return sketch.boxes;
    }

    /// Returns arrows from the model's outputs.
    private List<Arrow> addAll() {
        for (Model.Port input : model.inputs()) {
            indices.put(input.value().node(), boxes.size());
            start(input.name(), "Input", outer)
                    .details()
                    .add("type: " + input.value().tensorType());
        }
        for (Node node : model.nodes()) {
            if (!outline.isFixed(node) && !(node.op() instanceof Parameter)) {
                addOp(node);
            }
        }
        var results = new ArrayList<Arrow>();
        for (Model.Port output : model.outputs()) {
            results.add(new Arrow(boxes.size(), output.value().tensorType().toString()));
            connect(start(output.name(), "Output", outer), output.value());
        }
        return results;
    }

    private void addOp(Node node) {
        String name = model.nameOf(node);
        List<String> scope = within(outer, outline.scopeOf(node));
        var fromBodies = new ArrayList<Arrow>();
        Outline.bodiesOf(node).forEach((role, body) -> {
            String label = name.substring(name.lastIndexOf('/') + 1) + " " + role;
            fromBodies.addAll(new Sketch(body, within(scope, List.of(label)), boxes).addAll());
        });
        indices.put(node, boxes.size());
        Box box = start(name, node.type().name(), scope);
        node.inputs().forEach(input -> connect(box, input));
        box.arrows().addAll(fromBodies);
        node.outputs().forEach(output -> box.details().add("out: " + output.tensorType()));
        node.attributes().forEach((key, value) -> {
            if (!(value instanceof Model)) {
                box.details().add(key + " = " + Attribute.spell(value));
            }
        });
    }

    private Box start(String name, String op, List<String> scope) {
        boxes.add(new Box(name, op, scope, new ArrayList<>(), new ArrayList<>(), new ArrayList<>()));
        return boxes.getLast();
    }

    private void connect(Box box, Output value) {
        Integer from = indices.get(value.node());
        String type = value.tensorType().toString();
        if (from != null) {
            box.arrows().add(new Arrow(from, type));
            box.details().add("in: " + type + " from " + boxes.get(from).name());
            return;
        }
        Node stored = value.node();
        for (int steps = 0; steps < DECOMPRESSION_STEPS && !stored.inputs().isEmpty(); steps++) {
            stored = stored.inputs().getFirst().node();
        }
        if (value.node().op() instanceof Constant(NdArray array) && array.size() <= SHORT_CONSTANT) {
            box.details().add("constant: " + array.toString().replaceAll("\\s+", " "));
        } else {
            box.details()
                    .add("constant: " + type + " from " + model.nameOf(stored) + ", "
                            + stored.output().type());
            if (value.shape().elements().max() > SHORT_CONSTANT) {
                Output typed = value.type().isFloat() ? stored.output() : value;
                box.weights().add(value.tensorType().with(typed.type()).toString());
            }
        }
    }

    private static List<String> within(List<String> scope, List<String> inner) {
        return ImmutableList.<String>builder().addAll(scope).addAll(inner).build();
    }
}
