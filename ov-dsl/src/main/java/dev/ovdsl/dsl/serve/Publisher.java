package dev.ovdsl.dsl.serve;

import java.io.IOException;
import java.nio.file.Path;

/// A model that one kind of server can take.
interface Publisher {
    /// Adds the next version of `name` and returns its folder. The caller holds the repository's lock.
    Path publish(Path repository, String name) throws IOException;
}
