package dev.ovdsl.ops.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Splitter;
import dev.ovdsl.ops.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// The syntax of `names="a,b"`: commas part the names, `\,` is a comma inside one, and a backslash has no escape.
final class TensorNames {
    /// Of a tensor's names, the runtime shows the first in this order.
    static final Comparator<String> SHOWN_FIRST =
            Comparator.comparing(name -> name.getBytes(UTF_8), Arrays::compareUnsigned);

    private static final Splitter SEPARATOR = Splitter.onPattern("(?<!\\\\),").omitEmptyStrings();

    private TensorNames() {}

    static void check(String name) {
        XmlOut.check(name);
        Problem.require(!name.endsWith("\\"), "the IR cannot hold the tensor name \"%s\": it ends in a backslash", name);
    }

    static String join(List<String> names) {
        var joined = new StringJoiner(",");
        names.forEach(name -> joined.add(name.replace(",", "\\,")));
        return joined.toString();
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
