package dev.ovdsl.models.calibrate;

import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.models.text.Tokenizer;
import dev.ovdsl.ops.Model;
import dev.ovdsl.ops.NdArray;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Problem;
import dev.ovdsl.ops.Shape;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntToLongFunction;

/// Texts as the sample inputs of a text model.
public final class TextSamples {
    private static final int MOST_TOKENS = 512;

    private TextSamples() {}

    /// The texts of a UTF-8 file, one to a line. Blank lines are skipped.
    public static List<String> read(Path file) {
        try {
            List<String> texts = Files.readString(file)
                    .replace("\uFEFF", "")
                    .lines()
                    .map(String::strip)
                    .filter(line -> !line.isEmpty())
                    .toList();
            Problem.require(!texts.isEmpty(), "%s has no texts; write one on each line", file);
            Problem.require(
                    texts.stream().noneMatch(text -> text.contains("\0")),
                    "%s is not UTF-8 text: it has NUL bytes",
                    file);
            return texts;
        } catch (NoSuchFileException e) {
            throw new OvException(file + ": no such file", e);
        } catch (CharacterCodingException e) {
            throw new OvException(file + " is not UTF-8 text", e);
        } catch (IOException e) {
            throw new OvException("Cannot read " + file + ": " + e.getMessage(), e);
        }
    }

    /// The inputs of `model` for each text, by the checkpoint's tokenizer.
    public static List<Map<String, NdArray>> encode(Model model, Checkpoint checkpoint, List<String> texts) {
        Shape ids = model.inputs().stream()
                .filter(port -> port.name().equals("input_ids")
                        && port.shape().hasRank()
                        && port.shape().rank() == 2)
                .findFirst()
                .orElseThrow(() ->
                        Problem.of("Texts cannot calibrate \"%s\": it has no input_ids [batch, tokens]", model.name()))
                .shape();
        try (var tokenizer = Tokenizer.open(
                checkpoint, (int) Math.min(MOST_TOKENS, ids.dim(1).max()))) {
            return tokenizer.encode(texts).stream()
                    .map(tokens -> inputs(model, ids, tokens))
                    .toList();
        }
    }

    /// Where sizes are fixed, the text is padded, and repeated to fill the batch.
    private static Map<String, NdArray> inputs(Model model, Shape ids, long[] tokens) {
        int rows = (int) Math.max(1, ids.dim(0).min());
        int length = (int) Math.max(tokens.length, ids.dim(1).min());
        var inputs = new HashMap<String, NdArray>();
        for (Model.Port port : model.inputs()) {
            NdArray value = switch (port.name()) {
                case "input_ids" -> table(rows, length, place -> place < tokens.length ? tokens[place] : 0);
                case "attention_mask" -> table(rows, length, place -> place < tokens.length ? 1 : 0);
                case "token_type_ids" -> table(rows, length, _ -> 0);
                case "position_ids" -> table(rows, length, place -> place);
                case "beam_idx" -> table(1, rows, row -> row).reshape(rows);
                default -> throw Problem.of("Texts cannot fill the input \"%s\" of \"%s\"", port.name(), model.name());
            };
            inputs.put(port.name(), value.cast(port.type()));
        }
        return inputs;
    }

    private static NdArray table(int rows, int length, IntToLongFunction atPlace) {
        var values = new long[rows * length];
        Arrays.setAll(values, i -> atPlace.applyAsLong(i % length));
        return NdArray.wrap(values, rows, length);
    }
}
