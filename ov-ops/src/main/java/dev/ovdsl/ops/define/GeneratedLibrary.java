package dev.ovdsl.ops.define;

import dev.ovdsl.ops.OpLibrary;
import dev.ovdsl.ops.Output;
import java.util.List;
import java.util.Map;

/// The base of the library that the processor writes for a package of op records.
public abstract class GeneratedLibrary implements OpLibrary {
    /// For generated subclasses.
    protected GeneratedLibrary() {}

    @Override
    public abstract Definition type(int index);

    @Override
    public final List<Output> call(int index, List<?> arguments, Map<String, ?> named) {
        return type(index).call(arguments, named);
    }
}
