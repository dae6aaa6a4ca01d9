package dev.ovdsl.dsl.process;

import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.ops.Dim;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// What the caller will pass for one input, and the steps from that to what the model takes.
///
/// Colours are converted first, then the steps run in the order given, and last the value takes the model's layout and
/// type. After a resize, a crop or a letterbox the input takes images of any size, unless [#size] fixes one.
public final class InputSteps {
    private static final double LETTERBOX_GREY = 114;
    private static final Dim ANY_EDGE = Dim.between(1, Dim.UNBOUNDED);

    private final Output original;
    private final List<Consumer<Stage>> steps = new ArrayList<>();
    private ElementType type;
    private @Nullable Layout layout;
    private @Nullable Layout modelLayout;
    private @Nullable ColorFormat color;
    private ColorFormat modelColor = ColorFormat.RGB;
    private @Nullable Shape shape;
    private @Nullable Shape size;
    private boolean geometric;

    InputSteps(Output original) {
        this.original = original;
        this.type = original.type();
        this.modelLayout = Layout.of(original);
    }

    /// The caller's element type. By default the model's.
    public InputSteps type(ElementType given) {
        type = Problem.orFail(given, "the type is null");
        return this;
    }

    /// The caller's axes, such as `NHWC`, or `HWC` for one image. By default the model's.
    public InputSteps layout(String given) {
        layout = Layout.parse(given);
        return this;
    }

    /// The model's axes. They are needed only if it does not state them and its shape is not plainly NCHW or NHWC.
    public InputSteps modelLayout(String given) {
        modelLayout = Layout.parse(given);
        modelLayout.check(original.shape());
        return this;
    }

    /// The caller's colours. By default the model's.
    public InputSteps color(ColorFormat given) {
        color = Problem.orFail(given, "the colour format is null");
        return this;
    }

    /// The model's colours: RGB, the default, or BGR.
    public InputSteps modelColor(ColorFormat given) {
        Problem.require(
                given == ColorFormat.RGB || given == ColorFormat.BGR, "a model takes RGB or BGR, not %s", given);
        modelColor = given;
        return this;
    }

    /// Fixes the size of the caller's images.
    public InputSteps size(long height, long width) {
        size = Shape.ofSizes(positive(height), positive(width));
        return this;
    }

    /// The caller's whole shape, for custom steps that change it.
    public InputSteps shape(Shape given) {
        shape = Problem.orFail(given, "the shape is null");
        return this;
    }

    /// Stretches the image to the model's size.
    public InputSteps resize(Filter filter) {
        return geometry(filter, picture -> picture.resize(modelEdge('H'), modelEdge('W'), filter));
    }

    /// Stretches the image to this size.
    public InputSteps resize(long height, long width, Filter filter) {
        return geometry(filter, picture -> picture.resize(positive(height), positive(width), filter));
    }

    /// Scales the image, keeping its proportions, so that its shorter edge has this length.
    public InputSteps resizeShortestEdge(long edge, Filter filter) {
        return geometry(filter, picture -> picture.resizeShortestEdge(positive(edge), filter));
    }

    /// Keeps the middle of the image. A smaller image is padded with zeros.
    public InputSteps centerCrop(long height, long width) {
        return geometry(picture -> picture.centerCrop(positive(height), positive(width)));
    }

    /// Keeps a window of the image. What lies outside the image is zero.
    public InputSteps crop(long top, long left, long height, long width) {
        Problem.require(top >= 0 && left >= 0, "a crop cannot start at %d, %d", top, left);
        return geometry(picture ->
                picture.frame(Tensor.constant(top), Tensor.constant(left), positive(height), positive(width), 0));
    }

    /// Fits the image into the middle of the model's size, keeping its proportions, on a grey of 114.
    public InputSteps letterbox() {
        return geometry(picture -> picture.letterbox(modelEdge('H'), modelEdge('W'), Filter.LINEAR, LETTERBOX_GREY));
    }

    /// Fits the image into the middle of this size, keeping its proportions, on a ground of `fill`.
    public InputSteps letterbox(long height, long width, Filter filter, double fill) {
        return geometry(filter, picture -> picture.letterbox(positive(height), positive(width), filter, fill));
    }

    /// Subtracts one number, or one for each of the model's channels.
    public InputSteps mean(double... values) {
        return arithmetic("mean", values, Tensor::sub);
    }

    /// Divides by one number, or by one for each of the model's channels.
    public InputSteps scale(double... values) {
        arithmetic("scale", values, Tensor::div);
        Problem.require(Arrays.stream(values).allMatch(value -> value != 0), "scale divides, so it cannot be 0");
        return this;
    }

    /// Any function of the value so far, which it gets in the caller's layout.
    public InputSteps then(Function<Tensor, ? extends Operand> step) {
        Problem.require(step != null, "a custom step is null");
        steps.add(stage -> stage.apply(step));
        return this;
    }

    ElementType callersType() {
        return type;
    }

    Shape callersShape() {
        if (shape != null) {
            return shape;
        }
        if (layout == null && color == null && size == null && !geometric) {
            return original.shape();
        }
        Layout own = Stage.known(modelLayout);
        Layout callers = Stage.known(callersLayout());
        Shape result = Shape.ofDims(callers.letters()
                .chars()
                .mapToObj(letter -> own.dim(original.shape(), (char) letter))
                .toList());
        if (size != null || geometric) {
            Shape edges = size == null ? Shape.of(ANY_EDGE, ANY_EDGE) : size;
            result = result.with(callers.axis('H'), edges.dim(0)).with(callers.axis('W'), edges.dim(1));
        }
        if (color != null) {
            Dim channels = own.dim(original.shape(), 'C');
            Problem.require(channels.canBe(3), "%s needs 3 channels, but the model takes %s", color, channels);
            result = result.with(callers.axis('C'), Dim.of(3));
        }
        return color == ColorFormat.NV12 ? nv12(result, callers) : result;
    }

    /// Runs the steps on the caller's value.
    Stage run(Output given) {
        var stage = new Stage(Tensor.of(given), callersLayout());
        stage.recolor(color == null ? modelColor : color, modelColor);
        steps.forEach(step -> step.accept(stage));
        return stage;
    }

    /// What the model takes.
    Tensor finish(Stage stage) {
        Tensor result = Stage.convert(stage.in(modelLayout), original.type());
        Problem.require(
                result.shape().merge(original.shape()) != null,
                "the steps give the shape %s, but the model takes %s",
                result.shape(),
                original.shape());
        return original.shape().hasRank() ? result.expectShape(original.shape()) : result;
    }

    private @Nullable Layout callersLayout() {
        return layout != null ? layout : color == ColorFormat.NV12 ? Layout.NHWC : modelLayout;
    }

    private static Shape nv12(Shape image, Layout callers) {
        Problem.require(callers.equals(Layout.NHWC), "NV12 has the layout NHWC, not %s", callers);
        for (Dim edge : image.slice(1, 3).dims()) {
            Problem.require(!edge.isStatic() || edge.value() % 2 == 0, "NV12 needs even sizes, not %s", edge);
        }
        Dim height = image.dim(1);
        return image.with(1, height.isStatic() ? Dim.of(height.value() / 2 * 3) : Dim.between(3, Dim.UNBOUNDED))
                .with(2, image.dim(2).isStatic() ? image.dim(2) : Dim.between(2, Dim.UNBOUNDED))
                .with(3, Dim.ONE);
    }

    private long modelEdge(char letter) {
        Dim edge = original.shape().dim(Stage.known(modelLayout).axis(letter));
        Problem.require(edge.isStatic(), "the model takes any size (%s), so give the step one", original.shape());
        return edge.value();
    }

    private InputSteps geometry(Filter filter, UnaryOperator<Picture> change) {
        Problem.require(filter != null, "the filter is null");
        return geometry(change);
    }

    private InputSteps geometry(UnaryOperator<Picture> change) {
        geometric = true;
        steps.add(stage -> stage.reshape(change));
        return this;
    }

    private InputSteps arithmetic(String name, double[] values, BinaryOperator<Tensor> op) {
        Problem.require(
                values != null && values.length > 0 && Arrays.stream(values).allMatch(Double::isFinite),
                "%s needs finite numbers, not %s",
                name,
                Arrays.toString(values));
        double[] numbers = values.clone();
        steps.add(stage -> stage.combine(name, numbers, op));
        return this;
    }

    private static long positive(long edge) {
        Problem.require(edge > 0, "an image cannot have an edge of %d", edge);
        return edge;
    }
}
