package dev.ovdsl.ops.dispatch;

import dev.ovdsl.ops.Problem;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The arguments of one call, by parameter, with the defaults filled in.
public final class Arguments {
    private final List<Param> params;
    private final @Nullable Object[] values;

    Arguments(List<Param> params, @Nullable Object[] values) {
        this.params = params;
        this.values = values;
    }

    /// The argument for the parameter at `index`; a list for a rest parameter.
    public @Nullable Object get(int index) {
        return values[index];
    }

    /// The argument for the parameter called `name`; a list for a rest parameter.
    public @Nullable Object get(String name) {
        for (int i = 0; i < values.length; i++) {
            if (params.get(i).name().equals(name)) {
                return values[i];
            }
        }
        throw Problem.of("There is no parameter \"%s\" among %s", name, params);
    }

    /// The argument for the parameter called `name`, which must be a `type`.
    public <T> T get(String name, Class<T> type) {
        Object value = get(name);
        if (!type.isInstance(value)) {
            throw Problem.of("The argument %s is %s, not a %s", name, value, type.getSimpleName());
        }
        return type.cast(value);
    }
}
