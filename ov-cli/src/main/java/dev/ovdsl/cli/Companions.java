package dev.ovdsl.cli;

import com.google.common.collect.Iterables;
import dev.ovdsl.models.hub.Checkpoint;
import dev.ovdsl.ops.OvException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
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

    private static final List<String> TOKENIZER_IR = List.of(
            "openvino_tokenizer.xml", "openvino_tokenizer.bin", "openvino_detokenizer.xml", "openvino_detokenizer.bin");

    private Companions() {}

    /// Names the files in `folder` that other tools would take for the exported model's own, though they are not.
    static void noteStrangers(Path folder, List<Path> companions, PrintWriter err) {
        List<String> strangers = NAMES.stream()
                .filter(name -> Files.exists(folder.resolve(name))
                        && companions.stream().noneMatch(file -> file.endsWith(name)))
                .toList();
        if (!strangers.isEmpty()) {
            err.println("ovdsl: " + folder + " also has files that did not come with this model: "
                    + String.join(", ", strangers));
        }
    }

    /// Those that came with a model. It works without them, so one that cannot be fetched is only reported.
    static List<Path> of(ModelArgument.Loaded source, PrintWriter err) {
        var files = new ArrayList<Path>();
        Checkpoint checkpoint = source.files();
        if (checkpoint != null) {
            try {
                for (String name : Iterables.concat(NAMES, source.isIr() ? TOKENIZER_IR : List.<String>of())) {
                    checkpoint.find(name).ifPresent(files::add);
                }
            } catch (OvException e) {
                err.println("ovdsl: some config and tokenizer files are left out: " + e.getMessage());
            }
        }
        return files;
    }
}
