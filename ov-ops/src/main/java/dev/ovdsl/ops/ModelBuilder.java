package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// A graph under construction: its inputs, outputs, scopes and names. Nodes made from its inputs belong to it.
///
/// Several threads may build on one graph; each has its own scopes.
public final class ModelBuilder {
    private final String name;
    private final List<Model.Port> inputs = new ArrayList<>();
    private final List<Model.Port> outputs = new ArrayList<>();
    private final List<Node> sinks = new ArrayList<>();
    private final Set<String> outputNames = new HashSet<>();
    private final Set<String> nodeNames = new HashSet<>();

    /// An empty graph for a model called `name`.
    public ModelBuilder(String name) {
        this.name = NodeNames.check(name, "A graph");
    }

    /// The model's name.
    public String name() {
        return name;
    }

    /// The inputs declared so far.
    public synchronized List<Model.Port> inputs() {
        return List.copyOf(inputs);
    }

    /// Declares the next input.
    public synchronized Output input(String inputName, ElementType type, Shape shape) {
        Output value = Scope.atRoot(() ->
                Parameter.of(type, shape).node().ownedBy(this).named(inputName).output());
        inputs.add(new Model.Port(inputName, value));
        return value;
    }

    /// Declares the next output.
    public synchronized ModelBuilder output(String outputName, Operand value) {
        Problem.require(value != null, "The output \"%s\" is null", outputName);
        checkOwn(value.output().node());
        var port = new Model.Port(outputName, value.output());
        Problem.require(outputNames.add(outputName), "The graph \"%s\" already has an output \"%s\"", name, outputName);
        outputs.add(port);
        return this;
    }

    /// Keeps a node that runs for its effect alone, such as an Assign.
    public synchronized ModelBuilder sink(Node node) {
        checkOwn(node);
        sinks.add(node);
        return this;
    }

    /// Opens a scope on this thread. Until it is closed, the names of this graph's new nodes start with its path.
    public Scope.Cursor scope(String scopeName) {
        return Scope.open(this, scopeName);
    }

    /// The model as it stands, with no passes run. Bare Parameters that it needs follow the declared inputs, in the
    /// order in which they were made.
    public synchronized Model build() {
        Problem.require(!outputs.isEmpty(), "The graph \"%s\" has no outputs", name);
        var unownedNames = new HashSet<String>();
        var parameters = new ArrayList<Node>();
        List<Node> nodes = Model.sort(inputs, outputs, sinks, node -> {
            String claimed = node.graph() == null && node.claimsName() ? node.name() : null;
            if (claimed != null && (nodeNames.contains(claimed) || !unownedNames.add(claimed))) {
                throw nameTaken(claimed);
            }
            if (node.op() instanceof Parameter) {
                parameters.add(node);
            }
        });
        parameters.sort(Comparator.comparingLong(Node::serial));
        var allInputs = new ArrayList<>(inputs);
        for (Node node : parameters) {
            if (node.graph() == null) {
                String given = node.name();
                allInputs.add(new Model.Port(given == null ? "input_" + allInputs.size() : given, node.output()));
            }
        }
        Model.checkInputs(name, allInputs, parameters);
        return new Model(name, allInputs, outputs, sinks, List.of(), nodes);
    }

    synchronized void claim(String fullName) {
        if (!nodeNames.add(fullName)) {
            throw nameTaken(fullName);
        }
    }

    private OvException nameTaken(String fullName) {
        return Problem.of("The graph \"%s\" already has an input or a node called \"%s\"", name, fullName);
    }

    private void checkOwn(Node node) {
        ModelBuilder owner = node.graph();
        if (owner != null && owner != this) {
            throw Problem.of("%s belongs to another graph (\"%s\"), not to \"%s\"", node, owner.name, name);
        }
        Problem.require(
                node.isVisibleIn(Scope.ROOT),
                "%s was made inside a branch or a loop and cannot leave it; return it from the body",
                node);
    }
}
