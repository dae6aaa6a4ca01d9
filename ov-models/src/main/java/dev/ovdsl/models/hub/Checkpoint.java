package dev.ovdsl.models.hub;

import dev.ovdsl.dsl.io.Safetensors;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.files.Links;
import dev.ovdsl.ops.files.SafeFiles;
import dev.ovdsl.ops.ir.ModelFiles;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.Optional;

/// The files of a published model, in a folder or on Hugging Face. A file is downloaded when it is
/// first asked for, and all come from one commit. Safe to use from several threads.
public final class Checkpoint {
    /// The name of the IR file in an exported folder.
    public static final String EXPORTED = "openvino_model.xml";

    /// Where the files come from.
    interface Source {
        Optional<Path> find(String file);

        Path weights();

        /// Why [#find] came back empty.
        String explainMissing(String file);
    }

    private record Folder(Path folder) implements Source {
        @Override
        public Optional<Path> find(String file) {
            Path path = folder.resolve(file);
            return Files.isRegularFile(path) ? Optional.of(Links.requireInside(folder, path)) : Optional.empty();
        }

        @Override
        public Path weights() {
            return Safetensors.locate(folder);
        }

        @Override
        public String explainMissing(String file) {
            return "the folder " + folder + " has no " + file;
        }
    }

    private final String name;
    private final Source source;

    private Checkpoint(String name, Source source) {
        this.name = name;
        this.source = source;
    }

    /// Opens a folder or else a Hugging Face name, with the settings in the environment.
    public static Checkpoint open(String nameOrFolder) {
        return open(nameOrFolder, Hub.fromEnvironment());
    }

    /// Opens a folder if there is one at that path, else the model `owner/name` on `hub`. A branch,
    /// tag or commit may follow the name: `owner/name@v2`. Nothing is fetched yet.
    public static Checkpoint open(String nameOrFolder, Hub hub) {
        if (nameOrFolder.isBlank()) {
            throw new OvException("the model's name is empty; give a folder or a Hugging Face name");
        }
        try {
            if (Files.isDirectory(Path.of(nameOrFolder))) {
                return open(Path.of(nameOrFolder));
            }
            if (Files.isRegularFile(Path.of(nameOrFolder))) {
                throw new OvException(nameOrFolder + " is a file; give the folder that holds the model");
            }
        } catch (InvalidPathException e) {
            throw new OvException("\"" + nameOrFolder + "\" is no valid path here: " + e.getReason(), e);
        }
        return new Checkpoint(nameOrFolder, new Repository(Revision.parse(nameOrFolder), hub));
    }

    /// Opens a folder. If an export into it was cut short, that is first finished or undone.
    public static Checkpoint open(Path folder) {
        if (!Files.isDirectory(folder)) {
            throw new OvException("there is no folder " + folder);
        }
        ModelFiles.recover(folder.resolve(EXPORTED));
        return new Checkpoint(folder.toString(), new Folder(folder));
    }

    /// The name or folder that this was opened by.
    public String name() {
        return name;
    }

    /// Whether the files are in a folder, and not on a hub.
    public boolean isFolder() {
        return source instanceof Folder;
    }

    /// The file at `relativePath`, such as `1_Pooling/config.json`, or nothing if the model has
    /// none. A hub that cannot be asked is an error, not a missing file.
    public Optional<Path> find(String relativePath) {
        if (!SafeFiles.staysInside(relativePath)) {
            throw new OvException("\"" + relativePath + "\" is not a path inside the model " + name);
        }
        return source.find(relativePath);
    }

    /// The file at `relativePath`, which the model must have.
    public Path require(String relativePath) {
        return find(relativePath).orElseThrow(() -> new OvException(source.explainMissing(relativePath)));
    }

    /// The IR file, if this is a folder that holds an export. One that has weights too is a checkpoint:
    /// its export may be older than they are.
    public Optional<Path> export() {
        boolean isExport = isFolder()
                && find("model.safetensors").isEmpty()
                && find("model.safetensors.index.json").isEmpty();
        return isExport ? find(EXPORTED) : Optional.empty();
    }

    /// The safetensors file, or the index of the shards with every shard beside it.
    public Path weights() {
        return source.weights();
    }

    @Override
    public String toString() {
        return name;
    }
}
