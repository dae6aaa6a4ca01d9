package dev.ovdsl.dsl.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.primitives.Longs;
import dev.ovdsl.dsl.Graph;
import dev.ovdsl.dsl.einx.Einx;
import dev.ovdsl.ops.ElementType;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// einx, from the pattern to the nodes. An input is `operation;pattern;operand;...`, where an operand is a shape, and
/// `name:value` gives a size or an option.
final class EinxTarget implements Target {
    @Override
    public boolean accepts(byte[] input, Path dir) {
        String[] parts = new String(input, UTF_8).split(";", -1);
        if (parts.length < 2) {
            return false;
        }
        var g = new Graph("fuzz");
        var operands = new ArrayList<Object>();
        var sizes = new HashMap<String, Object>();
        for (int i = 2; i < parts.length; i++) {
            String[] size = parts[i].split(":", 2);
            if (size.length == 2) {
                Long number = Longs.tryParse(size[1]);
                sizes.put(size[0], number == null ? size[1] : number);
                continue;
            }
            try {
                // Coordinates follow the target, and are integers.
                boolean coordinates = parts[0].endsWith("_at") && i > 2;
                operands.add(g.input("x" + i, coordinates ? ElementType.I32 : ElementType.F32, Shape.parse(parts[i])));
            } catch (OvException _) {
                return false;
            }
        }
        return Target.succeeds("", () -> call(parts[0], parts[1], operands, sizes));
    }

    private static void call(String operation, String pattern, List<Object> operands, Map<String, Object> sizes) {
        if (operation.equals("solve")) {
            operands.add(sizes);
            Einx.solveAxes(pattern, operands.toArray());
            Einx.solveShapes(pattern, operands.toArray());
        } else {
            Einx.call(operation, pattern, operands, sizes);
        }
    }

    @Override
    public List<byte[]> seeds(Path dir) {
        return Target.texts(
                "id;a (b c) -> c a b 2;2,6;b:2",
                "id;(a + b) c -> a c, b c;5,n;a:2",
                "id;a..., b -> ((a...) + b);2,3;4",
                "id;(s ds)... c -> (s...) ds... c;4,6,3;ds:2",
                "id;a a b -> b a;3,3,?",
                "sum;b [t...] c;n,2,3,4",
                "mean;b (h [d]) -> h b;1..8,6;h:2",
                "dot;b [i], o [i] -> b o;n,3;2,3",
                "dot;a b, b c, c d -> a d;1,2;2,3;3,4;backend:einsum",
                "add;a 1, b -> b a;2,1;m",
                "softmax;a [b c];2,3,4",
                "sort;a [b];2,3",
                "roll;a [b];2,3;shift:1",
                "argmax;a [b c] -> a [2];2,3,4",
                "get_at;b [h w] c, b p [2] -> b p c;2,3,4,5;2,6,2",
                "add_at;[h] c, p, p c -> [h] c;4,2;3;3,2",
                "solve;(a b) (a + b), c...;6,5;2,2;a:2");
    }

    @Override
    public List<String> words() {
        var words = new ArrayList<>(Einx.operations());
        words.addAll(List.of("->", "...", " + ", "()", "[]", "(a b)", "[a]", ")...", ", ", ";?", ";2,0", ";a:2"));
        return words;
    }
}
