package dev.ovdsl.cli;

import dev.ovdsl.dsl.io.Npy;
import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.runtime.PortInfo;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/// Named arrays in the files of `--in` and `--out`.
final class ArrayFiles {
    static final String HELP = "Inputs: FILE.safetensors, or NAME=FILE.npy. Without NAME, a .npy file is the"
            + " model's only input, or the one that it is named after. Repeat for more.";

    private static final String NPY = ".npy";
    private static final String SAFETENSORS = ".safetensors";

    private ArrayFiles() {}

    static Map<String, NdArray> read(List<String> arguments, List<PortInfo> ports) {
        var arrays = new LinkedHashMap<String, NdArray>();
        for (String argument : arguments) {
            read(argument, ports)
                    .forEach((name, array) ->
                            Problem.require(arrays.put(name, array) == null, "The input \"%s\" is given twice", name));
        }
        return arrays;
    }

    private static Map<String, NdArray> read(String argument, List<PortInfo> ports) {
        if (endsIn(argument, SAFETENSORS)) {
            return Safetensors.read(Path.of(argument));
        }
        Problem.require(endsIn(argument, NPY), "--in %s: the file's name must end in .safetensors or .npy", argument);
        int equals = argument.indexOf('=');
        if (equals > 0 && !Files.exists(Path.of(argument))) {
            return Map.of(argument.substring(0, equals), Npy.read(Path.of(argument.substring(equals + 1))));
        }
        Path file = Path.of(argument);
        String name = file.getFileName().toString();
        return Map.of(
                ports.size() == 1 ? ports.getFirst().name() : name.substring(0, name.length() - NPY.length()),
                Npy.read(file));
    }

    /// Refuses a file that cannot hold these outputs.
    static void checkTarget(Path file, List<PortInfo> outputs) {
        if (!endsIn(file.toString(), SAFETENSORS)) {
            Problem.require(endsIn(file.toString(), NPY), "--out %s: the name must end in .safetensors or .npy", file);
            Problem.require(
                    outputs.size() == 1,
                    "%s can hold one array, and the model has the outputs %s; write a .safetensors file",
                    file,
                    outputs.stream().map(PortInfo::name).toList());
        }
    }

    static void write(Path file, Map<String, NdArray> arrays) {
        if (endsIn(file.toString(), NPY)) {
            Npy.write(file, arrays.values().iterator().next());
        } else {
            Safetensors.write(file, arrays);
        }
    }

    private static boolean endsIn(String file, String extension) {
        return file.toLowerCase(Locale.ROOT).endsWith(extension);
    }
}
