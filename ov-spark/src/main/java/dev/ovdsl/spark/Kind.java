package dev.ovdsl.spark;

import dev.ovdsl.runtime.Core;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.List;

/// What a model takes and gives for one row, and how an executor starts it.
interface Kind extends Serializable {
    List<RowPort> inputs();

    List<RowPort> outputs();

    /// Rows to hold at a time, unless the user says otherwise.
    int batchSize();

    /// Compiles the export in `folder`, which is deleted afterwards.
    Engine open(Core core, Path folder, Target target);
}
