package dev.ovdsl.dsl.serve;

import static dev.ovdsl.ops.ElementType.*;

import com.google.common.collect.Iterables;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/// Refuses what a server cannot take, by name.
final class Ports {
    /// What both servers' protocols can carry.
    static final Set<ElementType> PLAIN_TYPES = Set.of(BOOLEAN, U8, U16, U32, U64, I8, I16, I32, I64, F16, F32);

    private Ports() {}

    static Iterable<Model.Port> of(Model model) {
        return Iterables.concat(model.inputs(), model.outputs());
    }

    static void requireTypes(Model model, String server, Set<ElementType> types) {
        for (Model.Port port : of(model)) {
            if (!types.contains(port.type())) {
                throw refusal(model, port, server, "its type is " + port.type())
                        .hint("Convert it in the model to one of " + EnumSet.copyOf(types) + ".");
            }
        }
    }

    static Problem refusal(Model model, Model.Port port, String server, String reason) {
        String kind = model.inputs().contains(port) ? "input" : "output";
        return Problem.of("%s cannot serve the %s \"%s\": %s", server, kind, port.name(), reason);
    }

    /// Both servers hand a model's requests to any client, so one client's state would reach the next.
    static void requireStateless(Model model, String server) {
        if (!model.sinks().isEmpty()) {
            throw Problem.of(
                            "%s cannot serve the state \"%s\": it would pass from one client to the next",
                            server, model.sinks().getFirst().attributes().get("variable_id"))
                    .hint(
                            isLanguageModel(model)
                                    ? "OpenVINO Model Server can serve this language model."
                                    : "Make the state an input and an output.");
        }
    }

    /// Whether `model` has the ports and the cache that OpenVINO GenAI generates text with.
    static boolean isLanguageModel(Model model) {
        List<String> inputs = model.inputs().stream().map(Model.Port::name).toList();
        return !model.sinks().isEmpty()
                && inputs.containsAll(List.of("input_ids", "attention_mask", "beam_idx"))
                && model.outputs().stream().anyMatch(port -> port.name().equals("logits"));
    }
}
