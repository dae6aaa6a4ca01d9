package dev.ovdsl.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.runtime.Core;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(description = "Runs a model once, on arrays from files.")
@SuppressWarnings("NullAway.Init") // picocli sets the fields
final class Run extends Subcommand {
    @Mixin
    private ModelArgument source;

    @Option(
            names = {"-i", "--in"},
            paramLabel = "FILE",
            description = ArrayFiles.HELP)
    private List<String> inputs = new ArrayList<>();

    @Option(
            names = {"-o", "--out"},
            paramLabel = "FILE",
            description = "A .safetensors file for the outputs, or a .npy file for the only one. Default: print them.")
    private @Nullable Path file;

    @Mixin
    private DeviceOptions device;

    @Override
    public void run() {
        Map<String, NdArray> outputs = compute();
        if (file != null) {
            ArrayFiles.write(file, outputs);
        }
        report(() -> text(outputs), json -> fill(json, outputs));
    }

    private Map<String, NdArray> compute() {
        try (var bars = new Bars(err());
                var core = Core.create();
                var compiled =
                        device.compiler(core, source, source.shapes, bars).apply(UnaryOperator.identity())) {
            if (file != null) {
                ArrayFiles.checkTarget(file, compiled.outputs());
            }
            return compiled.run(ArrayFiles.read(inputs, compiled.inputs()));
        }
    }

    private String text(Map<String, NdArray> outputs) {
        var text = new StringBuilder();
        outputs.forEach((name, array) -> text.append(name)
                .append(": ")
                .append(file == null ? array : array.type().toString() + array.shape())
                .append('\n'));
        return text + (file == null ? "" : "Wrote " + file);
    }

    private void fill(ObjectNode json, Map<String, NdArray> outputs) {
        ArrayNode list = json.putArray("outputs");
        outputs.forEach((name, array) -> {
            ObjectNode entry = describe(list, name, array.type(), array.shape());
            if (file == null) {
                addValues(entry.putArray("values"), array);
            }
        });
        if (file != null) {
            json.put("file", file.toString());
        }
    }

    private static void addValues(ArrayNode values, NdArray array) {
        ElementType type = array.type();
        for (long i = 0; i < array.size(); i++) {
            switch (type) {
                case STRING -> values.add(array.getString(i));
                case BOOLEAN -> values.add(array.getLong(i) != 0);
                case U64 -> values.add(new BigInteger(Long.toUnsignedString(array.getLong(i))));
                case F64 -> values.add(array.getDouble(i));
                default ->
                    values.add(
                            type.isFloat()
                                    ? values.numberNode((float) array.getDouble(i))
                                    : values.numberNode(array.getLong(i)));
            }
        }
    }
}
