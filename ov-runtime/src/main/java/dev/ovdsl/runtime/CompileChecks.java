package dev.ovdsl.runtime;

import static dev.ovdsl.ops.ElementType.F64;
import static dev.ovdsl.ops.ElementType.STRING;

import dev.ovdsl.ops.Attribute;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Refuses, before the runtime sees it, a model that the device would compute wrongly or could not take.
///
/// A new trap is one more entry in [#NODE_CHECKS]. It should refuse only the forms that really go wrong.
final class CompileChecks {
    private static final String F64_PROBLEM = "it has f64 values, which the device computes as f32. "
            + "Cast them to f32, or accept that by compiling with o -> o.f64AsF32()";

    private static final String STRING_PROBLEM =
            "the CPU plugin crashes when it passes strings on unchanged. Reshape them instead";

    private static final List<NodeCheck> NODE_CHECKS =
            List.of(CompileChecks::f64Arithmetic, CompileChecks::stringIdentity);

    /// Looks at one node of the model or of a body in it.
    @FunctionalInterface
    interface NodeCheck {
        /// What would go wrong and the way out, or null.
        @Nullable
        String problem(Node node, Target target);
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

    static void checkGraph(Model model, Target target) {
        checkNodes(model, target);
        var names = new HashMap<Output, String>();
        model.inputs().forEach(input -> names.put(input.value(), input.name()));
        for (Model.Port output : model.outputs()) {
            // A value's second name is written as an Identity.
            boolean renamed =
                    !names.computeIfAbsent(output.value(), _ -> output.name()).equals(output.name());
            if (renamed && output.type() == STRING && target.mayRunOn("CPU")) {
                throw refusal(target, "the output \"" + output.name() + "\"", STRING_PROBLEM);
            }
            if (output.type() == F64 && !target.options().acceptsF64() && !isWidenedFloat(output.value())) {
                throw refusal(target, "the output \"" + output.name() + "\"", F64_PROBLEM);
            }
        }
    }

    /// For a file that only the runtime reads, whose nodes we cannot see.
    static void checkPorts(List<PortInfo> inputs, List<PortInfo> outputs, Target target) {
        for (List<PortInfo> ports : List.of(inputs, outputs)) {
            for (PortInfo port : ports) {
                if (port.type() == F64 && !target.options().acceptsF64()) {
                    throw refusal(target, "the port \"" + port.name() + "\"", F64_PROBLEM);
                }
            }
        }
    }

    private static void checkNodes(Model model, Target target) {
        for (Node node : model.nodes()) {
            for (NodeCheck check : NODE_CHECKS) {
                String problem = check.problem(node, target);
                if (problem != null) {
                    throw refusal(target, node.type().name() + " \"" + model.nameOf(node) + "\"", problem);
                }
            }
            for (Attribute attribute : node.type().attributes()) {
                if (attribute.type() == Model.class && node.attributes().get(attribute.name()) instanceof Model body) {
                    checkNodes(body, target);
                }
            }
        }
    }

    /// Narrowing f64 to another float loses nothing that was not asked for; any other use does.
    private static @Nullable String f64Arithmetic(Node node, Target target) {
        for (Output input : node.inputs()) {
            if (input.type() == F64 && !target.options().acceptsF64()) {
                boolean narrows = isConvert(node)
                        && node.output().type().isFloat()
                        && node.output().type() != F64;
                return narrows || node.type().name().equals("ShapeOf") ? null : F64_PROBLEM;
            }
        }
        return null;
    }

    /// The plugin copies the C++ string objects byte by byte, and then frees their text twice.
    private static @Nullable String stringIdentity(Node node, Target target) {
        boolean crashes = node.type().name().equals("Identity") && node.output().type() == STRING;
        return crashes && target.mayRunOn("CPU") ? STRING_PROBLEM : null;
    }

    private static boolean isWidenedFloat(Output value) {
        return isConvert(value.node())
                && value.node().inputs().getFirst().type().isFloat();
    }

    private static boolean isConvert(Node node) {
        return node.type().name().equals("Convert");
    }

    private static DeviceException refusal(Target target, String what, String problem) {
        return new DeviceException("Cannot compile " + what + " for " + target.device() + ": " + problem);
    }
}
