package dev.ovdsl.ops.ir;

import dev.ovdsl.ops.OvException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// An IR file that cannot be read. The message starts with the file and the line: `model.xml:12: layer "fc": ...`.
public final class IrException extends OvException {
    private static final long serialVersionUID = 1L;

    IrException(Path file, int line, String problem, @Nullable Throwable cause) {
        super(file + ":" + Math.max(line, 1) + ": " + problem, cause);
    }
}
