package dev.ovdsl.cli;

import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.SafeFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/// The small files that other tools look for beside an exported model.
final class Companions {
    private static final List<String> NAMES = List.of(
            "config.json",
            "generation_config.json",
            "preprocessor_config.json",
            "sentence_bert_config.json",
            "tokenizer.json",
            "tokenizer_config.json",
            "special_tokens_map.json",
            "chat_template.jinja");

    private Companions() {}

    /// Copies those that `source` has into `folder`. The model works without them, so one that cannot be fetched is
    /// only reported.
    static void copy(Checkpoint source, Path folder, PrintWriter err) {
        for (String name : NAMES) {
            Path file;
            try {
                file = source.find(name).orElse(null);
            } catch (OvException e) {
                err.println("ovdsl: left out " + name + ": " + e.getMessage());
                continue;
            }
            if (file != null) {
                copy(file, folder.resolve(name));
            }
        }
    }

    private static void copy(Path from, Path to) {
        try {
            if (!Files.isRegularFile(to) || Files.mismatch(from, to) >= 0) {
                SafeFiles.replace(to, channel -> Files.copy(from, Channels.newOutputStream(channel)));
            }
        } catch (IOException e) {
            throw SafeFiles.failure("write", to, e);
        }
    }
}
