package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import java.util.function.Predicate;

/// Stores the weights of any model, built or read, in fewer bits. It needs no samples and no native code.
///
///     Compression.Result smaller = Compression.int8(model);
///     System.out.println(smaller.report());
///     Ir.write(smaller.model(), path);
///
/// Inputs and outputs stay as they are. An integer model carries the `runtime_options` that make it fast.
public final class Compression {
    static final int FEWEST_WEIGHTS = 256;

    /// The compressed model, and what was done and left alone.
    public record Result(Model model, Report report) {}

    private Compression() {}

    /// Stores wide float constants as f16, but for those that it would damage.
    public static Result f16(Model model) {
        return apply(model, WeightFormat.F16);
    }

    /// Stores the weights of MatMuls, Gathers and convolutions in 8 bits.
    public static Result int8(Model model) {
        return apply(model, WeightFormat.INT8);
    }

    /// Stores the weights of MatMuls in 4 bits. Tables, convolutions, the first and last layers, and a transformer's
    /// projections into attention and out of its MLPs get 8.
    public static Result int4(Model model) {
        return apply(model, WeightFormat.INT4);
    }

    /// Compresses to the format called `f16`, `int8` or `int4`.
    public static Result apply(Model model, String format) {
        return apply(model, WeightFormat.parse(format));
    }

    /// Compresses to a format.
    public static Result apply(Model model, WeightFormat format) {
        return apply(model, format, _ -> false);
    }

    /// Compresses to a format, but for the constants whose names `keep` accepts.
    public static Result apply(Model model, WeightFormat format, Predicate<String> keep) {
        Problem.require(model != null && format != null && keep != null, "Compression was given null");
        var inventory = new Inventory(model, keep);
        Model result =
                format == WeightFormat.F16 ? HalfPass.run(model, inventory) : IntegerPass.run(model, inventory, format);
        return new Result(result, inventory.report(result));
    }
}
