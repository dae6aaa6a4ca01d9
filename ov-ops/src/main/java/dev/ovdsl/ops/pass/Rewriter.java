package dev.ovdsl.ops.pass;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Parameter;
import dev.ovdsl.ops.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/// Applies a [Rule] to every node of a model, each after its inputs, in one sweep that reaches into bodies.
///
///     Model gentler = Rewriter.rewrite(model, node ->
///             node.op() instanceof Relu(Output data) ? List.of(elu(data, 1.0)) : null);
///
/// A node's name, tensor names and `rt_info` move to its replacement, unless the replacement still uses the node. What
/// follows a replacement is inferred again, and what nothing needs any more is dropped.
public final class Rewriter {
    private final Rule rule;
    private final Substitution substitution;
    private final UnaryOperator<Model> inBodies = this::rewriteBody;

    private Rewriter(Rule rule, int nodes) {
        this.rule = rule;
        this.substitution = new Substitution(nodes);
    }

    /// The rewritten model, or `model` itself if the rule changes nothing.
    public static Model rewrite(Model model, Rule rule) {
        return new Rewriter(rule, model.nodes().size()).sweep(model);
    }

    private Model sweep(Model model) {
        List<Node> nodes = model.nodes();
        int next = 0;
        while (next < nodes.size()) {
            // Neighbours mostly share a scope, so it is entered once for all of them.
            Scope scope = nodes.get(next).scope();
            try (var _ = scope.outsideBodies().enter()) {
                do {
                    visit(nodes.get(next++));
                } while (next < nodes.size() && nodes.get(next).scope() == scope);
            }
        }
        return substitution.applyTo(model, inputsOf(model));
    }

    private void visit(Node old) {
        Node node = Bodies.change(old.withInputs(substitution.get(old.inputs())), inBodies);
        long before = Node.lastSerial();
        List<Output> replacements = rule.apply(node);
        if (replacements != null) {
            substitution.put(old, Labels.handOver(node, replacements, before));
        } else if (node != old) {
            substitution.put(old, node.outputs());
        }
    }

    private Model rewriteBody(Model body) {
        Rule inner = rule.forBody();
        return inner == null ? body : rewrite(body, inner);
    }

    /// An input that was replaced by a function of itself is still the input.
    private List<Model.Port> inputsOf(Model model) {
        var inputs = new ArrayList<Model.Port>();
        for (Model.Port input : model.inputs()) {
            Output now = substitution.get(input.value());
            inputs.add(now.node().op() instanceof Parameter ? new Model.Port(input.name(), now) : input);
        }
        return inputs;
    }
}
