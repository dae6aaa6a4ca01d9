package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Scope;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// Writes and reads OpenVINO's IR, version 11: a graph in `NAME.xml` and its weights in `NAME.bin`.
public final class Ir {
    private Ir() {}

    /// Writes `model` to `xml`, and its weights beside it, with their exact bits. The same model always gives the same
    /// bytes. An earlier export is replaced only once the new one is whole.
    public static void write(Model model, Path xml) {
        write(model, xml, List.of());
    }

    /// Like [#write(Model, Path)], and copies `companions`, such as a tokenizer, into the folder. They replace their
    /// namesakes only if the model is replaced too.
    public static void write(Model model, Path xml, List<Path> companions) {
        Problem.require(model != null && xml != null && companions != null, "Ir.write needs a model and a path");
        Writable.check(model);
        var weights = new WeightLayout();
        ModelFiles.replace(
                xml,
                channel ->
                        GraphWriter.write(StringCopies.asReshapes(model), Channels.newOutputStream(channel), weights),
                weights::writeTo,
                companions,
                PairSwap.Observer.NONE);
    }

    /// Reads the model in `xml`. Its constants are mapped from the weights file beside it, not copied, and its types
    /// and shapes are inferred again. Its nodes belong to no graph, and so fit any.
    ///
    /// @throws IrException if the file is invalid, naming the line and the layer
    public static Model read(Path xml) {
        Problem.require(xml != null, "Ir.read needs a path");
        Problem.require(!Files.isDirectory(xml), "%s is a folder; give the .xml file in it", xml);
        Problem.require(!xml.toString().endsWith(".bin"), "%s holds only weights; give the .xml file beside it", xml);
        ModelFiles.Pair files = ModelFiles.open(xml);
        NetParser.Net net = NetParser.parse(files.xml());
        return Scope.atRoot(() -> new GraphReader(files, net.graph(), 0).readModel(net.name()));
    }

    /// The earliest release of OpenVINO that has the opsets and element types of `model` as it is written. A device may
    /// need a later one, and so may an op that joined its opset late.
    public static Release minimumRelease(Model model) {
        Problem.require(model != null, "Ir.minimumRelease needs a model");
        return Release.neededBy(StringCopies.asReshapes(model));
    }

    /// What [#write(Model, Path)] would write, in memory. The weights are not copied until they are asked for.
    public static EncodedModel encode(Model model) {
        Problem.require(model != null, "Ir.encode needs a model");
        Writable.check(model);
        var weights = new WeightLayout();
        var xml = new ByteArrayOutputStream();
        try {
            GraphWriter.write(StringCopies.asReshapes(model), xml, weights);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new EncodedModel(xml.toByteArray(), weights);
    }
}
