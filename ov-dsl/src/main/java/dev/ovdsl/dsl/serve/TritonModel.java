package dev.ovdsl.dsl.serve;

import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.maximum;
import static dev.ovdsl.ops.opset.arithmetic.ArithmeticOps.minimum;
import static dev.ovdsl.ops.opset.logic.LogicOps.bitwiseOr;
import static dev.ovdsl.ops.opset.shape.ShapeOps.reshape;
import static dev.ovdsl.ops.opset.shape.ShapeOps.shapeOf;

import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.edit.Editor;
import java.util.ArrayList;
import java.util.List;

/// Changes a model so that Triton's OpenVINO backend loads it and computes what a local run does.
final class TritonModel {
    private static final String OPTIONS = "runtime_options";
    private static final String ACTIVATION_GROUP = "DYNAMIC_QUANTIZATION_GROUP_SIZE";

    private TritonModel() {}

    /// The backend takes no port with a bounded size. All inputs are made anew, which also drops their layouts: with
    /// those, Triton would turn batching on by itself.
    static Model of(Model model) {
        Editor editor = Editor.of(model);
        for (Model.Port input : model.inputs()) {
            Shape shape = input.shape();
            editor.changeInput(input.name(), input.type(), opened(shape), x -> checked(x, shape));
        }
        for (Model.Port output : model.outputs()) {
            if (hasBounds(output.shape())) {
                editor.changeOutput(output.name(), TritonModel::withHiddenBounds);
            }
        }
        return withExactActivations(editor.build());
    }

    private static boolean hasBounds(Shape shape) {
        return shape.dims().stream().anyMatch(dim -> !dim.isStatic() && (dim.isBounded() || dim.min() > 0));
    }

    private static Shape opened(Shape shape) {
        return Shape.ofDims(shape.dims().stream()
                .map(dim -> dim.isStatic() ? dim : Dim.UNKNOWN)
                .toList());
    }

    /// `x`, or a failed request if it is outside the bounds that the input no longer states.
    private static Output checked(Output x, Shape bounds) {
        if (!hasBounds(bounds)) {
            return x;
        }
        long[] least = bounds.dims().stream().mapToLong(Dim::min).toArray();
        long[] most = bounds.dims().stream()
                .mapToLong(dim -> Math.min(dim.max(), Integer.MAX_VALUE))
                .toArray();
        return reshape(x, minimum(maximum(shapeOf(x), least), most));
    }

    /// OpenVINO does not follow bounds through a bitwise op.
    private static Output withHiddenBounds(Output y) {
        return reshape(y, bitwiseOr(shapeOf(y), 0));
    }

    /// The config cannot ask for accuracy, but the file can turn off the rounding of activations to 8 bits.
    private static Model withExactActivations(Model model) {
        if (model.runtimeOptions().containsKey(ACTIVATION_GROUP)) {
            return model;
        }
        RtInfo group = RtInfo.find(model.info(), OPTIONS);
        var options = new ArrayList<RtInfo>(group == null ? List.of() : group.children());
        options.add(RtInfo.entry(ACTIVATION_GROUP, "0"));
        return model.withInfo(RtInfo.group(OPTIONS, options));
    }
}
