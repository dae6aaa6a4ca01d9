package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F64;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Refuses, before the runtime sees it, a model that the device would compute wrongly or could not take.
///
/// Each check refuses only the forms that really go wrong.
final class CompileChecks {
    /// Looks at the nodes of one graph, each after its inputs.
    interface Check {
        /// What would go wrong and the way out, or null.
        @Nullable
        String problem(Node node);

        /// The same for a value that leaves the model.
        default @Nullable String problemAsOutput(Output value) {
            return null;
        }
    }

    private CompileChecks() {}

    static void checkInputs(List<PortInfo> inputs, Target target) {
        if (!target.runsOnlyOn("NPU")) {
            return;
        }
        List<PortInfo> unbounded = inputs.stream()
                .filter(input -> !input.shape().hasRank()
                        || !input.shape().dims().stream().allMatch(Dim::isBounded))
                .toList();
        if (!unbounded.isEmpty()) {
            throw refusal(target, "the inputs " + unbounded, "an NPU needs every size fixed or bounded");
        }
    }

    /// `evaluator` computes a value that depends on no input.
    static void checkGraph(Model model, Target target, Function<Output, NdArray> evaluator) {
        for (Check check : checkNodes(model, target, evaluator)) {
            for (Model.Port output : model.outputs()) {
                String problem = check.problemAsOutput(output.value());
                if (problem != null) {
                    throw refusal(target, "the output \"" + output.name() + "\"", problem);
                }
            }
        }
    }

    /// For a file that only the runtime reads, whose nodes we cannot see.
    static void checkPorts(List<PortInfo> inputs, List<PortInfo> outputs, Target target) {
        for (List<PortInfo> ports : List.of(inputs, outputs)) {
            for (PortInfo port : ports) {
                if (port.type() == F64 && !target.options().acceptsF64()) {
                    throw refusal(target, "the port \"" + port.name() + "\"", WideFloats.PROBLEM);
                }
            }
        }
    }

    /// Returns the checks, which have then seen every node.
    private static List<Check> checkNodes(Model model, Target target, Function<Output, NdArray> evaluator) {
        List<Check> checks = checksFor(model, target, new Folding(model, evaluator));
        for (Node node : model.nodes()) {
            for (Check check : checks) {
                String problem = check.problem(node);
                if (problem != null) {
                    throw refusal(target, node.type().name() + " \"" + model.nameOf(node) + "\"", problem);
                }
            }
            for (Attribute attribute : node.type().attributes()) {
                if (attribute.type() == Model.class && node.attributes().get(attribute.name()) instanceof Model body) {
                    checkNodes(body, target, evaluator);
                }
            }
        }
        return checks;
    }

    private static List<Check> checksFor(Model model, Target target, Folding folding) {
        var checks = new ArrayList<Check>(List.of(new WideIntegers(folding), new FoldedDivision(folding)));
        if (!target.options().acceptsF64()) {
            checks.add(new WideFloats());
        }
        if (target.mayRunOn("CPU")) {
            checks.add(new CpuTraps(folding));
            checks.add(new FeedbackTraps(model, folding));
        }
        return checks;
    }

    private static DeviceException refusal(Target target, String what, String problem) {
        return new DeviceException("Cannot compile " + what + " for " + target.device() + ": " + problem);
    }
}
