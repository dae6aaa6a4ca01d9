package dev.ovdsl.ops.compress;

import dev.ovdsl.ops.Constant;
import dev.ovdsl.ops.Metadata;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.RtInfo;
import dev.ovdsl.ops.opset.conversion.ConversionOps;
import dev.ovdsl.ops.pass.Rewriter;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/// Stores f32 and f64 constants as f16, each behind a Convert that is marked as decompression.
final class HalfPass {
    /// Smaller constants are factors, limits and frequencies, whose every digit may count.
    private static final int FEWEST_ELEMENTS = 1024;

    private HalfPass() {}

    static Model run(Model model, Inventory inventory) {
        Map<Node, Halves> chosen = choose(inventory);
        Store store = Encoding.runAll(chosen.values().stream().distinct().toList());
        var halves = new HashMap<Node, Output>();
        chosen.forEach((constant, encoding) -> {
            String damage = encoding.damage();
            if (damage == null) {
                String name = inventory.nameOf(constant) + "_compressed";
                halves.put(
                        constant,
                        Constant.of(encoding.result(store))
                                .node()
                                .labelled(name)
                                .output());
                inventory.compressed(constant, WeightFormat.F16);
            } else {
                inventory.leftAlone(constant, damage);
            }
        });
        return Rewriter.rewrite(model, node -> {
            Output half = halves.get(node);
            return half == null
                    ? null
                    : ConversionOps.convert(half, node.output().type())
                            .node()
                            .withMetadata(Metadata.NONE.with(RtInfo.DECOMPRESSION))
                            .outputs();
        });
    }

    private static Map<Node, Halves> choose(Inventory inventory) {
        var layerWeights = new HashSet<Node>();
        inventory.uses().forEach(use -> layerWeights.addAll(inventory.constantsOf(use)));
        var byArray = new HashMap<List<Object>, Halves>();
        var chosen = new LinkedHashMap<Node, Halves>();
        for (Node constant : inventory.constants()) {
            NdArray array = Objects.requireNonNull(constant.output().constant());
            boolean layer = layerWeights.contains(constant);
            String reason = inventory.veto(List.of(constant));
            if (array.type().bits() <= Short.SIZE) {
                reason = Inventory.NARROW;
            } else if (array.size() < (layer ? Compression.FEWEST_WEIGHTS : FEWEST_ELEMENTS)) {
                reason = Inventory.SMALL;
            }
            if (reason == null) {
                chosen.put(
                        constant,
                        byArray.computeIfAbsent(
                                List.of(array.parts(), array.shape(), layer), _ -> new Halves(array, layer)));
            } else {
                inventory.leftAlone(constant, reason);
            }
        }
        return chosen;
    }
}
