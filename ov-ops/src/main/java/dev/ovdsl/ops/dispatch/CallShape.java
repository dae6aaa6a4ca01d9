package dev.ovdsl.ops.dispatch;

import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// All that dispatch looks at, and so the key of its cache: the arguments' classes, positional ones first, and the
/// names of the named ones. `Void` is the class of null.
final class CallShape {
    final Class<?>[] classes;
    final String[] names;

    CallShape(Class<?>[] classes, String[] names) {
        this.classes = classes;
        this.names = names;
    }

    int positional() {
        return classes.length - names.length;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof CallShape shape
                && Arrays.equals(classes, shape.classes)
                && Arrays.equals(names, shape.names);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(classes) + Arrays.hashCode(names);
    }

    @Override
    public String toString() {
        var text = new StringJoiner(", ", "(", ")");
        for (int i = 0; i < classes.length; i++) {
            String type = classes[i] == Void.class ? "null" : classes[i].getSimpleName();
            text.add(i < positional() ? type : names[i - positional()] + ": " + type);
        }
        return text.toString();
    }
}
