package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Node;
import dev.ovdsl.ops.Opset;
import dev.ovdsl.ops.Output;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/// A release of OpenVINO, such as 2024.5.
public record Release(int year, int number) implements Comparable<Release> {
    /// The first release that reads IR version 11, and with it opsets 1 to 8.
    private static final Release FIRST = new Release(2022, 1);

    private static final Map<Integer, Release> BY_OPSET = Map.of(
            9, new Release(2022, 2),
            10, new Release(2022, 3),
            11, new Release(2023, 0),
            12, new Release(2023, 1),
            13, new Release(2023, 2),
            14, new Release(2024, 0),
            15, new Release(2024, 5),
            16, new Release(2025, 0),
            17, new Release(2026, 2));

    @Override
    public int compareTo(Release other) {
        return year == other.year ? Integer.compare(number, other.number) : Integer.compare(year, other.year);
    }

    @Override
    public String toString() {
        return year + "." + number;
    }

    static Release neededBy(Model model) {
        var versions = new HashSet<String>();
        var types = new HashSet<ElementType>();
        var ids = new LayerIds(model);
        var names = new PortNames(model, ids::stored);
        if (!model.outputs().stream().allMatch(output -> names.shows(ids.stored(output.value()), output.name()))) {
            versions.add(GraphWriter.IDENTITY_VERSION);
        }
        collect(model, versions, types);
        Release needed = FIRST;
        for (String version : versions) {
            needed = needed.atLeast(BY_OPSET.getOrDefault(Opset.opset(version), FIRST));
        }
        return types.stream().map(Release::introducing).reduce(needed, Release::atLeast);
    }

    private static void collect(Model model, Set<String> versions, Set<ElementType> types) {
        for (Node node : model.nodes()) {
            versions.add(node.type().version());
            node.outputs().stream().map(Output::type).forEach(types::add);
            for (Object attribute : node.attributes().values()) {
                if (attribute instanceof Model body) {
                    collect(body, versions, types);
                }
            }
        }
    }

    private static Release introducing(ElementType type) {
        return switch (type) {
            case NF4 -> new Release(2023, 2);
            case STRING -> new Release(2023, 3);
            case F8E4M3, F8E5M2 -> new Release(2024, 0);
            case U2, U3, U6 -> new Release(2024, 1);
            case F4E2M1, F8E8M0 -> new Release(2024, 3);
            default -> FIRST;
        };
    }

    private Release atLeast(Release other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
