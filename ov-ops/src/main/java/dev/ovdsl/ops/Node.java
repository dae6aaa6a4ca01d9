package dev.ovdsl.ops;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/// One step of a graph: an [Operation] with its inferred outputs, its scope and perhaps a name.
///
/// A node is immutable and compared by identity. The methods that change one return a new node.
public final class Node {
    private static final AtomicLong SERIALS = new AtomicLong();

    private final long serial = SERIALS.incrementAndGet();
    private final OpType type;
    private final Operation op;
    private final List<Output> inputs;
    private final @Nullable ModelBuilder graph;
    private final Scope scope;
    private final Label label;
    private final List<Output> outputs;

    /// A node's name and metadata. A claimed name was chosen by the user and must be unique.
    private record Label(@Nullable String name, boolean claimed, Metadata metadata) {
        static final Label NONE = new Label(null, false, Metadata.NONE);
    }

    private Node(
            OpType type, Operation op, List<Output> inputs, @Nullable ModelBuilder graph, Scope scope, Label label) {
        this.type = type;
        this.op = op;
        this.inputs = inputs;
        this.graph = graph;
        this.scope = scope;
        this.label = label;
        if (op instanceof SingleOutputOp single) {
            this.outputs = List.of(newOutput(0, single.infer()));
        } else {
            List<TensorType> types = op.inferOutputs();
            var made = new Output[types.size()];
            for (int i = 0; i < made.length; i++) {
                made[i] = newOutput(i, types.get(i));
            }
            this.outputs = List.of(made);
        }
    }

    /// Makes a node in the current scope from complete slots (see [OpType]), checks it and infers its outputs. This
    /// is the last step of every factory.
    public static Node create(OpType type, @Nullable Object[] slots) {
        return create(type, slots, Scope.current(), Label.NONE, null);
    }

    /// The [#serial()] of the newest node so far.
    public static long lastSerial() {
        return SERIALS.get();
    }

    /// A number that is higher for nodes made later.
    public long serial() {
        return serial;
    }

    /// The description of the op.
    public OpType type() {
        return type;
    }

    /// The op's record, for pattern matching.
    public Operation op() {
        return op;
    }

    /// The inputs, in the order of the ports.
    public List<Output> inputs() {
        return inputs;
    }

    /// The outputs.
    public List<Output> outputs() {
        return outputs;
    }

    /// The first output.
    public Output output() {
        return outputs.getFirst();
    }

    /// The attributes' values by their IR names, in order.
    public Map<String, Object> attributes() {
        var values = new LinkedHashMap<String, Object>();
        var slots = type.slots(op);
        int slot = type.ports().size();
        for (Attribute attribute : type.attributes()) {
            values.put(attribute.name(), Objects.requireNonNull(slots[slot++]));
        }
        return values;
    }

    /// The graph that this node belongs to; null if it fits any.
    public @Nullable ModelBuilder graph() {
        return graph;
    }

    /// The scope that the node was made in.
    public Scope scope() {
        return scope;
    }

    /// The full name that the node was given, or null. [Model#nameOf] has a name for every node.
    public @Nullable String name() {
        return label.name();
    }

    /// Whether the name was given with [#named], and so must be unique.
    public boolean claimsName() {
        return label.claimed();
    }

    /// The `rt_info` and tensor names.
    public Metadata metadata() {
        return label.metadata();
    }

    /// This node called `name` within its scope. A name that its graph already has is an error.
    public Node named(String name) {
        NodeNames.check(name, "A node");
        String fullName = op instanceof Parameter ? name : scope.qualify(name);
        if (graph != null) {
            graph.claim(fullName);
        }
        return relabel(new Label(fullName, true, metadata()));
    }

    /// This node under a full name that comes from a file or from another node, and so need not be unique.
    public Node labelled(@Nullable String fullName) {
        return relabel(new Label(fullName, false, metadata()));
    }

    /// This node with other metadata.
    public Node withMetadata(Metadata metadata) {
        return relabel(new Label(name(), label.claimed(), metadata));
    }

    /// This node, with its name, scope and metadata, on other inputs and inferred again. The same node if they are
    /// the same.
    public Node withInputs(List<Output> newInputs) {
        return newInputs.equals(inputs) ? this : with(newInputs, Map.of());
    }

    /// Like [#withInputs], with one input replaced.
    public Node withInput(int port, Output input) {
        var changed = new ArrayList<>(inputs);
        changed.set(port, input);
        return withInputs(changed);
    }

    /// Like [#withInputs], with some attributes changed too.
    public Node with(List<Output> newInputs, Map<String, ?> changedAttributes) {
        return movedTo(scope, newInputs, changedAttributes);
    }

    /// Like [#with], in another scope. It is always a new node, and belongs to the graph of its new inputs alone.
    public Node movedTo(Scope place, List<Output> newInputs, Map<String, ?> changedAttributes) {
        var slots = type.slots(op);
        type.placeInputs(newInputs, slots);
        int slot = type.ports().size();
        int changed = 0;
        for (Attribute attribute : type.attributes()) {
            if (changedAttributes.containsKey(attribute.name())) {
                slots[slot] = attribute.valueOf(changedAttributes.get(attribute.name()));
                changed++;
            }
            slot++;
        }
        Problem.require(changed == changedAttributes.size(), "%s lacks one of %s", type, changedAttributes.keySet());
        return create(type, slots, place, label, null);
    }

    /// This node as part of `owner`, for a node that has no operand to inherit a graph from.
    public Node ownedBy(ModelBuilder owner) {
        return create(type, type.slots(op), scope, label, owner);
    }

    @Override
    public int hashCode() {
        return (int) serial;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return this == other;
    }

    @Override
    public String toString() {
        return name() == null ? type.name() : type.name() + " \"" + name() + "\"";
    }

    /// Whether this node's outputs can be used in `place`. A constant belongs to no body.
    boolean isVisibleIn(Scope place) {
        return place.canSee(scope) || op instanceof Constant;
    }

    private static Node create(
            OpType type, @Nullable Object[] slots, Scope scope, Label label, @Nullable ModelBuilder owner) {
        List<Output> inputs = List.of();
        try {
            inputs = type.inputsOf(slots);
            type.check(inputs);
            ModelBuilder graph = graphOf(inputs, scope, owner);
            return new Node(type, type.make(slots), inputs, graph, scope.seenFrom(graph), label);
        } catch (OvException | ArithmeticException | IndexOutOfBoundsException problem) {
            try (var _ = scope.enter()) {
                OpException error = OpException.of(type, inputs, problem);
                throw label.name() == null ? error : error.named(label.name());
            }
        }
    }

    private static @Nullable ModelBuilder graphOf(List<Output> inputs, Scope scope, @Nullable ModelBuilder owner) {
        ModelBuilder graph = owner;
        for (int i = 0; i < inputs.size(); i++) {
            Node source = inputs.get(i).node();
            if (!source.isVisibleIn(scope)) {
                throw Problem.of("%s was made inside a branch or a loop and is used outside it", source)
                        .hint("Return the value from the body, and use the result of the branch or loop.");
            }
            if (graph == null) {
                graph = source.graph;
            } else if (source.graph != null && source.graph != graph) {
                throw Problem.of(
                        "the operands belong to two graphs, \"%s\" and \"%s\"", graph.name(), source.graph.name());
            }
        }
        return graph;
    }

    private Node relabel(Label newLabel) {
        return new Node(type, op, inputs, graph, scope, newLabel);
    }

    private Output newOutput(int index, TensorType tensorType) {
        List<Dim> values = Output.canCarryValues(tensorType) ? op.inferValues(index, tensorType) : null;
        return new Output(this, index, tensorType, values == null ? null : trusted(values, tensorType));
    }

    /// Forgets values that their type cannot hold: devices differ on whether those wrap or saturate.
    private static @Nullable List<Dim> trusted(List<Dim> values, TensorType tensorType) {
        ElementType type = tensorType.type();
        for (Dim value : values) {
            // A size with no upper bound is still taken to fit 32 bits, as every device assumes.
            boolean open = type.bits() >= Integer.SIZE && !value.isStatic();
            if (!(type.holds(value.min()) || (open && type.isSigned() && value.min() == Long.MIN_VALUE))
                    || !(type.holds(value.max()) || (open && !value.isBounded()))) {
                return null;
            }
        }
        return tensorType.shape().elements().is(values.size()) ? List.copyOf(values) : null;
    }
}
