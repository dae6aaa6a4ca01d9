package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.opset.control.PortMap;
import dev.ovdsl.ops.opset.control.Slicing;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/// Reads the bodies and port maps of an If, a Loop or a TensorIterator into the attributes of its record.
final class BodyReader {
    /// How deep loops may nest. Each level may double the time that the search for carried shapes takes.
    static final int MAX_LOOP_DEPTH = 12;

    private final ModelFiles.Pair files;
    private final Layer layer;
    private final Layer.Nested nested;
    private final List<Output> inputs;
    private final int loopDepth;
    private final Map<String, Object> attributes = new HashMap<>();

    BodyReader(ModelFiles.Pair files, Layer layer, List<Output> inputs, int outerLoops) {
        this.files = files;
        this.layer = layer;
        this.nested = Problem.orFail(layer.nested, "it has no body");
        this.inputs = inputs;
        this.loopDepth = layer.kind.is("If") ? outerLoops : outerLoops + 1;
        Problem.require(loopDepth <= MAX_LOOP_DEPTH, "loops nest more than %d deep", MAX_LOOP_DEPTH);
    }

    Map<String, Object> attributes() {
        (layer.kind.is("If") ? List.of("then_", "else_") : List.of("")).forEach(this::read);
        return attributes;
    }

    private void read(String prefix) {
        var body = new GraphReader(files, element(nested.bodies(), prefix + "body"), loopDepth);
        var parameters = new Places("Parameter", body.parameters());
        var results = new Places("Result", body.results());
        var fedTypes = new HashMap<Integer, ElementType>();
        // As in Intel's reader, entries go by the order of their ports, and the first for a port counts.
        var ins = new TreeMap<Integer, PortMap.In>();
        var outs = new TreeMap<Integer, PortMap.Out>();
        for (Layer.Mapping mapping : element(nested.portMaps(), prefix + "port_map")) {
            if (mapping.purpose().equals("current_iteration")) {
                attributes.put("counter_parameter", parameters.of(mapping.layer()));
                fedTypes.putIfAbsent(mapping.layer(), ElementType.I64);
            } else if (mapping.purpose().equals("execution_condition")) {
                attributes.put("condition_result", results.of(mapping.layer()));
            }
            if (mapping.port() >= 0 && mapping.isInput()) {
                Problem.require(
                        mapping.port() < inputs.size(), "its port map names input %d, which it lacks", mapping.port());
                ins.putIfAbsent(mapping.port(), input(mapping, parameters, results));
                fedTypes.put(mapping.layer(), inputs.get(mapping.port()).type());
            } else if (mapping.port() >= 0) {
                outs.putIfAbsent(mapping.port(), output(mapping, results));
            }
        }
        attributes.put(prefix + "body", body.readBody(prefix + "body", fedTypes));
        attributes.put(prefix + "port_map", new PortMap(new ArrayList<>(ins.values()), new ArrayList<>(outs.values())));
    }

    private PortMap.In input(Layer.Mapping mapping, Places parameters, Places results) {
        int parameter = parameters.of(mapping.layer());
        Slicing slicing = mapping.slicing();
        if (slicing != null) {
            return new PortMap.Sliced(mapping.port(), parameter, slicing);
        }
        Integer result = nested.backEdges().get(mapping.layer());
        return result == null
                ? new PortMap.Whole(mapping.port(), parameter)
                : new PortMap.Carried(mapping.port(), parameter, results.of(result));
    }

    private static PortMap.Out output(Layer.Mapping mapping, Places results) {
        int result = results.of(mapping.layer());
        Slicing slicing = mapping.slicing();
        return slicing == null ? new PortMap.Last(result) : new PortMap.Joined(result, slicing);
    }

    private static <T> T element(Map<String, T> elements, String tag) {
        return Problem.orFail(elements.get(tag), "it has no <%s>", tag);
    }

    /// The places of a body's Parameters or Results, by their ids.
    private static final class Places {
        private final String kind;
        private final Map<Integer, Integer> byId = new HashMap<>();

        Places(String kind, List<Layer> layers) {
            this.kind = kind;
            layers.forEach(port -> byId.put(port.id, byId.size()));
        }

        int of(int id) {
            return Problem.orFail(byId.get(id), "layer %d of its body is named as a %s, but is none", id, kind);
        }
    }
}
