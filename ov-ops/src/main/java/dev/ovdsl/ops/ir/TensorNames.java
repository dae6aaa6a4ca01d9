package dev.ovdsl.ops.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.ovdsl.ops.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/// The syntax of `names="a,b"`: commas part the names, `\,` is a comma inside one, and a backslash has no escape.
final class TensorNames {
    /// Of a tensor's names, the runtime shows the first in this order.
    static final Comparator<String> SHOWN_FIRST =
            Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned);

    private static final Splitter SEPARATOR = Splitter.onPattern("(?<!\\\\),").omitEmptyStrings();

    private TensorNames() {}

    /// Refuses names that one tensor cannot have together.
    static void check(List<String> names) {
        names.forEach(XmlOut::check);
        Problem.require(
                names.stream().filter(TensorNames::swallowsComma).count() <= 1,
                "of the tensor names %s, the IR can hold only one that ends in a backslash",
                names);
    }

    static String join(List<String> names) {
        return names.stream()
                .sorted(Comparator.comparing(TensorNames::swallowsComma))
                .map(name -> name.replace(",", "\\,"))
                .collect(Collectors.joining(","));
    }

    /// Whether `name` has to stand last.
    static boolean swallowsComma(String name) {
        return name.endsWith("\\");
    }

    static List<String> split(@Nullable String joined) {
        if (joined == null || joined.isEmpty()) {
            return List.of();
        }
        if (joined.indexOf(',') < 0) {
            return List.of(joined);
        }
        var names = new ArrayList<String>();
        SEPARATOR.split(joined).forEach(name -> names.add(name.replace("\\,", ",")));
        return names;
    }
}
