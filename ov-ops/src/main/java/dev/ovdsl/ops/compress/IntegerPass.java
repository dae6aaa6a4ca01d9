package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.Shape;
import dev.ovdsl.ops.compress.WeightUse.Role;
import dev.ovdsl.ops.opset.arithmetic.ArithmeticOps;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import dev.ovdsl.ops.opset.shape.ShapeOps;
import dev.ovdsl.ops.pass.Rewriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// Stores the weights of layers as integers with scales.
final class IntegerPass {
    /// The CPU runs groups of 64 as fast as whole rows, and they halve the divergence of 8 bits.
    private static final List<Integer> GROUP_SIZES = List.of(64, 32);

    private static final String ACTIVATION_GROUP = "DYNAMIC_QUANTIZATION_GROUP_SIZE";

    private final Inventory inventory;
    private final Map<WeightMatrix, List<Output>> constants = new HashMap<>();
    private final Map<Shape, Output> shapes = new HashMap<>();

    private IntegerPass(Inventory inventory) {
        this.inventory = inventory;
    }

    static Model run(Model model, Inventory inventory, WeightFormat format) {
        var pass = new IntegerPass(inventory);
        Map<WeightMatrix, List<WeightUse>> users = pass.choose();
        Set<WeightMatrix> wide =
                format == WeightFormat.INT8 ? users.keySet() : Sensitivity.of(inventory.nodes(), inventory.uses());
        var encodings = new LinkedHashMap<Integers, List<WeightUse>>();
        users.forEach((matrix, uses) -> encodings.put(encoding(matrix, uses, wide.contains(matrix)), uses));
        Store store = Encoding.runAll(encodings.keySet());
        encodings.forEach((encoding, uses) -> pass.accept(encoding, uses, store));
        Model result = Rewriter.rewrite(model, pass::rewrite);
        // Large groups of activations are faster. Their error is lost beside that of 4 bits, but not of 8.
        boolean large = format == WeightFormat.INT4
                && users.keySet().stream().allMatch(matrix -> matrix.columns() % GROUP_SIZES.getFirst() == 0);
        return result == model
                ? model
                : withActivationGroups(result, large ? GROUP_SIZES.getFirst() : GROUP_SIZES.getLast());
    }

    private Map<WeightMatrix, List<WeightUse>> choose() {
        Map<WeightMatrix, List<WeightUse>> users = inventory.uses().stream()
                .collect(Collectors.groupingBy(WeightUse::matrix, LinkedHashMap::new, Collectors.toList()));
        for (WeightUse use : inventory.uses()) {
            // A scale takes the room of four weights.
            boolean small = use.matrix().size() < Compression.FEWEST_WEIGHTS
                    || use.matrix().columns() < 2 * Float.BYTES;
            String reason = small ? Inventory.SMALL : inventory.veto(Inventory.stepsOf(use));
            if (reason != null) {
                users.remove(use.matrix());
                inventory.constantsOf(use).forEach(constant -> inventory.leftAlone(constant, reason));
            }
        }
        return users;
    }

    private static Integers encoding(WeightMatrix matrix, List<WeightUse> uses, boolean wide) {
        Integer group = groupSize(matrix);
        if (group == null || uses.getFirst().role() == Role.FILTER) {
            return new Integers(matrix, ElementType.I8, matrix.columns());
        }
        return new Integers(matrix, wide ? ElementType.I8 : ElementType.I4, group);
    }

    private static @Nullable Integer groupSize(WeightMatrix matrix) {
        return GROUP_SIZES.stream()
                .filter(size -> matrix.columns() % size == 0)
                .findFirst()
                .orElse(null);
    }

    private void accept(Integers encoding, List<WeightUse> uses, Store store) {
        String damage = encoding.damage();
        List<Node> sources = uses.stream()
                .flatMap(use -> inventory.constantsOf(use).stream())
                .distinct()
                .toList();
        if (damage == null) {
            constants.put(encoding.matrix, encoding.constants(store, inventory.nameOf(sources.getFirst())));
            sources.forEach(constant -> inventory.compressed(constant, encoding.format()));
        } else {
            sources.forEach(constant -> inventory.leftAlone(constant, damage));
        }
    }

    private @Nullable List<Output> rewrite(Node node) {
        Node changed = node;
        for (WeightUse use : WeightUse.of(node)) {
            List<Output> stored = constants.get(use.matrix());
            if (stored != null) {
                changed = use.feed(changed, expand(stored, use));
            }
        }
        return changed == node ? null : changed.outputs();
    }

    /// The weight in floats, in the form that the device's kernels take without expanding it in memory.
    private Output expand(List<Output> stored, WeightUse use) {
        Output value =
                ArithmeticOps.multiply(ConversionOps.convert(stored.getFirst(), ElementType.F32), stored.getLast());
        if (!value.shape().equals(use.shape())) {
            value = ShapeOps.reshape(
                    value, shapes.computeIfAbsent(use.shape(), shape -> Constant.of(NdArray.of(shape.toLongArray()))));
        }
        return use.value().type() == ElementType.F32
                ? value
                : ConversionOps.convert(value, use.value().type());
    }

    /// Asks the device to round activations to 8 bits too, and multiply in integers.
    private static Model withActivationGroups(Model model, int size) {
        if (model.runtimeOptions().containsKey(ACTIVATION_GROUP)) {
            return model;
        }
        RtInfo present = RtInfo.find(model.info(), "runtime_options");
        var options = new ArrayList<>(present == null ? List.of() : present.children());
        options.add(new RtInfo(ACTIVATION_GROUP, Map.of("value", Integer.toString(size)), List.of()));
        return model.withInfo(RtInfo.group("runtime_options", options));
    }
}
