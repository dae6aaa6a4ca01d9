package dev.ovdsl.dsl.differential;

import dev.ovdsl.dsl.ChildJvm;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.runtime.CompileOptions;
import dev.ovdsl.runtime.CompiledModel;
import dev.ovdsl.runtime.Core;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;

/**
 * A part of a seed's program.
 *
 * @param first the first step of the chain that is run; its operands are inputs
 * @param last the step whose value is compared
 */
record Trial(long seed, int first, int last) {
    /** One program in so many also runs as it was written, without the passes of {@code Graph.build()}. */
    private static final int UNBUILT_EVERY = 3;

    /** One program in so many also gives out its last step but one, which keeps the passes from merging the two. */
    private static final int SIDE_OUTPUT_EVERY = 5;

    /** One program in so many is first called with other values and sizes, of which nothing may stick. */
    private static final int OTHER_CALL_EVERY = 2;

    /** One program in so many runs on all threads, which is slower and takes other ways through the plugin. */
    private static final int ALL_THREADS_EVERY = 7;

    static Trial whole(long seed) {
        return new Trial(seed, 0, chain(seed).size() - 1);
    }

    /** Answers requests with what is wrong. */
    public static void main(String[] arguments) throws IOException {
        try (var core = Core.create()) {
            ChildJvm.serve(request -> {
                String[] parts = request.split(" ", -1);
                return new Trial(Long.parseLong(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]))
                        .run(core);
            });
        }
    }

    String request() {
        return seed + " " + first + " " + last;
    }

    /** The program, one value a line. */
    String listing() {
        var lines = new ArrayList<String>();
        for (Term term : terms()) {
            Object[] others = term.operands().stream().skip(1).map(Trial::name).toArray();
            lines.add("  " + name(term) + " = "
                    + (term.step() == null
                            ? (term.declared() == null ? "constant " : "input " + term.declared() + " ") + term.value()
                            : name(term.operands().getFirst()) + "."
                                    + term.step().text().formatted(others)));
        }
        return String.join("\n", lines);
    }

    private String run(Core core) {
        var graph = new Graph("trial");
        var tensors = new HashMap<String, Tensor>();
        var inputs = new HashMap<String, NdArray>();
        List<Term> terms = terms();
        try {
            terms.forEach(term -> tensors.put(name(term), build(term, graph, tensors, inputs)));
            Tensor result = tensors.get(name(terms.getLast()));
            Term side = terms.getLast().operands().getFirst();
            if (seed % SIDE_OUTPUT_EVERY == 0) {
                graph.output("side", tensors.get(name(side)));
            }
            try (var compiled = core.compile(graph.output("y", result).build(), "CPU", this::options)) {
                if (seed % OTHER_CALL_EVERY == 0) {
                    callWithOthers(compiled, terms);
                }
                Map<String, NdArray> found = compiled.run(inputs);
                String difference = difference(terms.getLast(), result, found.get("y"))
                        + (found.containsKey("side") ? side.difference(found.get("side")) : "")
                        + (compiled.run(inputs).equals(found) ? "" : "a second call differs");
                if (!difference.isEmpty() || seed % UNBUILT_EVERY != 0) {
                    return difference;
                }
            }
            String unbuilt = difference(terms.getLast(), result, core.evaluate(result, inputs, o -> o.threads(1)));
            return unbuilt.isEmpty() ? "" : "without build, " + unbuilt;
        } catch (RuntimeException e) {
            return "throws " + e;
        }
    }

    private CompileOptions options(CompileOptions defaults) {
        return seed % ALL_THREADS_EVERY == 0 ? defaults : defaults.threads(1);
    }

    /** Sizes that do not fit and positions out of range may fail a call, but not the process. */
    private void callWithOthers(CompiledModel compiled, List<Term> terms) {
        var random = new Random(seed);
        for (int call = 0; call < 3; call++) {
            var others = new HashMap<String, NdArray>();
            terms.stream()
                    .filter(term -> term.declared() != null)
                    .forEach(input -> others.put(name(input), other(input, random)));
            try {
                compiled.run(others);
            } catch (OvException _) {
                // The call that counts comes next.
            }
        }
    }

    private static NdArray other(Term input, Random random) {
        int[] sizes = input.value().dims().clone();
        for (int changes = random.nextInt(3); changes > 0 && sizes.length > 0; changes--) {
            int axis = random.nextInt(sizes.length);
            int[] choices = {0, 1, sizes[axis] - 1, sizes[axis] + 1, 1000 / Math.max(Value.size(sizes), 1)};
            Dim declared = input.declared().dim(axis);
            sizes[axis] =
                    (int) Math.clamp((long) choices[random.nextInt(choices.length)], declared.min(), declared.max());
        }
        var data = new double[Value.size(sizes)];
        ElementType type = input.value().type();
        double filling = random.nextInt(3) * (type.isSigned() && random.nextBoolean() ? -50_000 : 50_000);
        Arrays.fill(data, Value.fit(type, filling));
        return new Value(type, sizes, data).toArray();
    }

    private static String difference(Term wanted, Tensor result, NdArray found) {
        String difference = wanted.difference(found);
        boolean declared = result.shape().merge(found.shape()) != null && result.type() == found.type();
        return declared || !difference.isEmpty() ? difference : "is declared as " + result;
    }

    private static Tensor build(Term term, Graph graph, Map<String, Tensor> tensors, Map<String, NdArray> inputs) {
        if (term.step() != null) {
            return term.step()
                    .onTensors()
                    .apply(term.operands().stream()
                            .map(one -> tensors.get(name(one)))
                            .toList());
        }
        if (term.declared() == null) {
            return graph.constant(term.value().toArray());
        }
        inputs.put(name(term), term.value().toArray());
        return graph.input(name(term), term.value().type(), term.declared());
    }

    /** The values that the trial needs, each after its operands. */
    private List<Term> terms() {
        List<Term> chain = chain(seed);
        var terms = new ArrayList<Term>();
        collect(chain.get(last), chain.subList(0, first), Collections.newSetFromMap(new IdentityHashMap<>()), terms);
        return terms;
    }

    private static void collect(Term term, List<Term> cut, Set<Term> seen, List<Term> terms) {
        if (!seen.add(term)) {
            return;
        }
        if (cut.stream().anyMatch(one -> one == term)) {
            terms.add(
                    Term.leaf(term.id(), term.value(), Shape.ofRank(term.value().rank())));
        } else {
            term.operands().forEach(operand -> collect(operand, cut, seen, terms));
            terms.add(term);
        }
    }

    private static List<Term> chain(long seed) {
        var chain = new ArrayList<Term>();
        for (Term term = Generator.program(seed);
                term.step() != null;
                term = term.operands().getFirst()) {
            chain.addFirst(term);
        }
        return chain;
    }

    private static String name(Term term) {
        return "t" + term.id();
    }
}
