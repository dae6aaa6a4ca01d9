package dev.ovdsl.dsl.process;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Scope;
import dev.ovdsl.ops.edit.Editor;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Wraps any model, built or read, in steps that then run on the device with it. The model stays as it is.
///
///     Model ready = Processing.of(detector)
///             .input("images", in -> in.type(U8).layout("NHWC").color(BGR).letterbox().scale(255))
///             .suppress(nms -> nms.boxes("boxes").scores("scores").iouThreshold(0.5))
///             .build();
public final class Processing {
    private final Model model;
    private final Editor editor;
    private final Set<String> processedInputs = new HashSet<>();
    private final Map<String, Placement> placements = new LinkedHashMap<>();
    private final Map<String, Tensor> outputs = new LinkedHashMap<>();
    private boolean suppressed;

    private Processing(Model model) {
        this.model = model;
        this.editor = Editor.of(model);
        model.outputs().forEach(port -> outputs.put(port.name(), Tensor.of(editor.value(port))));
    }

    /// Starts to wrap `model`.
    public static Processing of(Model model) {
        return new Processing(Problem.orFail(model, "There is no model to process"));
    }

    /// Says what the caller will pass for an input, and how that becomes what the model takes.
    public Processing input(String name, Consumer<InputSteps> describe) {
        var steps = new InputSteps(model.input(name).value());
        return step("Pre-processing \"" + name + "\"", "preprocess", describe, () -> {
            Problem.require(!processedInputs.contains(name), "it has steps already; give them all in one call");
            Problem.require(!suppressed, "describe the inputs before suppress, whose boxes depend on them");
            describe.accept(steps);
            editor.changeInput(name, steps.callersType(), steps.callersShape(), given -> {
                Stage stage = steps.run(given);
                Tensor result = steps.finish(stage);
                if (stage.placement() != null) {
                    placements.put(name, stage.placement());
                }
                return result;
            });
            processedInputs.add(name);
        });
    }

    /// Adds steps to an output.
    public Processing output(String name, Consumer<OutputSteps> describe) {
        return step("Post-processing \"" + name + "\"", "postprocess", describe, () -> {
            var steps = new OutputSteps(current(name));
            describe.accept(steps);
            outputs.put(name, steps.value());
        });
    }

    /// Replaces the outputs that hold a detector's candidates by `boxes`, `scores`, `labels` and `count`. If the image
    /// was resized, cropped or letterboxed, the boxes are in the pixels of the caller's image.
    public Processing suppress(Consumer<Suppression> describe) {
        return step("Box suppression", "postprocess", describe, () -> {
            var used = new HashSet<String>();
            var suppression = new Suppression(name -> {
                used.add(name);
                return current(name);
            });
            describe.accept(suppression);
            Map<String, Tensor> results = suppression.results(placementOfBoxes(suppression.image()));
            for (String name : results.keySet()) {
                Problem.require(
                        used.contains(name) || !outputs.containsKey(name),
                        "the model has an output \"%s\" already",
                        name);
            }
            outputs.keySet().removeAll(used);
            outputs.putAll(results);
            suppressed = true;
        });
    }

    /// Where the caller's image lies in what the model sees, for custom steps on the outputs.
    public Placement placement(String input) {
        return Problem.orFail(
                placements.get(input),
                "The input \"%s\" has not been resized, cropped or letterboxed; these have: %s",
                input,
                placements.keySet());
    }

    /// The model with all steps so far.
    public Model build() {
        editor.keepOutputs();
        outputs.forEach(editor::addOutput);
        return editor.build();
    }

    private @Nullable Placement placementOfBoxes(@Nullable String image) {
        if (image != null) {
            return placement(image);
        }
        Problem.require(
                placements.size() <= 1, "say with image(name) which of %s the boxes lie in", placements.keySet());
        return placements.isEmpty() ? null : placements.values().iterator().next();
    }

    private Tensor current(String output) {
        return Problem.orFail(
                outputs.get(output), "the model has no output \"%s\"; it has %s", output, outputs.keySet());
    }

    private Processing step(String what, String scope, @Nullable Object description, Runnable work) {
        try (var _ = Scope.open(scope)) {
            Problem.require(description != null, "the steps are null");
            work.run();
            return this;
        } catch (OvException error) {
            throw new OvException(what + ": " + error.getMessage(), error);
        }
    }
}
