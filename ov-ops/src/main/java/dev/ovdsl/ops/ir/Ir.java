package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.Problem;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.file.Path;

/// Writes and reads OpenVINO's IR, version 11: a graph in `NAME.xml` and its weights in `NAME.bin`.
public final class Ir {
    private Ir() {}

    /// Writes `model` to `xml`, and its weights beside it, with their exact bits. The same model always gives the same
    /// bytes. An earlier export is replaced only once the new one is whole.
    public static void write(Model model, Path xml) {
        Problem.require(model != null && xml != null, "Ir.write needs a model and a path");
        Writable.check(model);
        var weights = new WeightLayout();
        ModelFiles.replace(xml, channel -> GraphWriter.write(model, Channels.newOutputStream(channel), weights), weights::writeTo);
    }

    /// What [#write] would write, in memory. The weights are not copied until they are asked for.
    public static EncodedModel encode(Model model) {
        Problem.require(model != null, "Ir.encode needs a model");
        Writable.check(model);
        var weights = new WeightLayout();
        var xml = new ByteArrayOutputStream();
        try {
            GraphWriter.write(model, xml, weights);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new EncodedModel(xml.toByteArray(), weights);
    }
}
