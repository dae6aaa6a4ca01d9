package dev.ovdsl.dsl.einx;

import static dev.ovdsl.dsl.einx.parse.Fault.Kind.OPERAND;

import com.google.common.base.Ascii;
import dev.ovdsl.dsl.Tensor;
import dev.ovdsl.dsl.einx.parse.Fault;
import dev.ovdsl.dsl.einx.parse.Pattern;
import dev.ovdsl.dsl.einx.parse.Span;
import dev.ovdsl.ops.Operand;
import dev.ovdsl.ops.OvException;
import dev.ovdsl.ops.Shape;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// A call as the user wrote it, and the wording of its errors.
record Invocation(String operation, String pattern, List<?> operands, Map<String, Object> sizes) {
    private static final int LONGEST_LINE = 2048;

    static Invocation of(
            String operation, @Nullable String pattern, @Nullable List<?> operands, @Nullable Map<?, ?> sizes) {
        if (pattern == null || operands == null || sizes == null) {
            String part =
                    pattern == null ? "the pattern" : operands == null ? "the list of operands" : "the map of sizes";
            throw new OperandException(operation + ": " + part + " is null");
        }
        var byName = new TreeMap<String, Object>();
        sizes.forEach((name, size) -> {
            if (!(name instanceof String key) || size == null) {
                throw new OperandException(
                        operation + ": sizes go by name and are not null, unlike " + name + "=" + size);
            }
            byName.put(key, size);
        });
        return new Invocation(operation, pattern, operands, byName);
    }

    /// From the variable arguments of a typed call: the operands and then, if the last is a map, the sizes.
    static Invocation spread(String operation, @Nullable String pattern, @Nullable Object @Nullable [] arguments) {
        var operands = new ArrayList<@Nullable Object>();
        // Java spreads a lone float[][] or String[] over the variable arguments.
        if (arguments == null || isLiteral(arguments.getClass().getComponentType())) {
            operands.add(arguments);
        } else {
            operands.addAll(Arrays.asList(arguments));
        }
        if (!operands.isEmpty() && operands.getLast() instanceof Map<?, ?> sizes) {
            return of(operation, pattern, operands.subList(0, operands.size() - 1), sizes);
        }
        return of(operation, pattern, operands, Map.of());
    }

    private static boolean isLiteral(Class<?> element) {
        return element.isArray()
                || element == String.class
                || element == Boolean.class
                || Number.class.isAssignableFrom(element);
    }

    /// Parses the pattern and runs the later stages, turning a fault in any of them into the exception of its cause.
    <T> T run(Function<Pattern, T> stages) {
        try {
            return stages.apply(Pattern.parse(pattern));
        } catch (Fault fault) {
            String message = describe(fault);
            throw switch (fault.kind()) {
                case SYNTAX -> new SyntaxException(message);
                case RANK -> new RankException(message);
                case AXIS_SIZE -> new AxisSizeException(message);
                case SEMANTIC -> new SemanticException(message);
                case OPERAND -> new OperandException(message);
                case CALLBACK -> new CallbackException(message);
                case BACKEND -> new BackendException(message);
            };
        }
    }

    /// The operand at `index` as a tensor; a literal has the type that it has on its own.
    Tensor tensor(int index) {
        Object operand = operands.get(index);
        if (operand == null) {
            throw OPERAND.of("operand " + (index + 1) + " is null");
        }
        try {
            return Tensor.constant(operand);
        } catch (OvException problem) {
            throw OPERAND.of(
                    "operand " + (index + 1) + " is no tensor, literal or tensor factory: " + problem.getMessage());
        }
    }

    private String describe(Fault fault) {
        var text = new StringBuilder(operation + ": " + fault.getMessage());
        // One character for one, so that the carets line up.
        text.append("\n  ").append(Ascii.truncate(pattern, LONGEST_LINE, "...").replaceAll("[\\s\\p{Cntrl}]", " "));
        if (!fault.spans().isEmpty()) {
            text.append("\n  ").append(carets(fault.spans()));
        }
        for (int i = 0; i < operands.size(); i++) {
            text.append("\n  operand ").append(i + 1).append(": ").append(describe(operands.get(i)));
        }
        if (!sizes.isEmpty()) {
            text.append("\n  given: ")
                    .append(String.join(
                            ", ",
                            sizes.entrySet().stream().map(Invocation::spell).toList()));
        }
        return text.toString();
    }

    private String carets(List<Span> spans) {
        char[] line = " ".repeat(pattern.length()).toCharArray();
        spans.forEach(span -> Arrays.fill(line, span.start(), span.end(), '^'));
        return new String(line).stripTrailing();
    }

    private static String describe(@Nullable Object operand) {
        return switch (operand) {
            case null -> "null";
            case Operand tensor -> tensor.output().tensorType().toString();
            case Number _, Boolean _, Shape _ -> operand.toString();
            case TensorFactory _ -> "a tensor factory";
            default -> {
                try {
                    yield describe(Tensor.constant(operand));
                } catch (OvException _) {
                    yield operand.getClass().getSimpleName();
                }
            }
        };
    }

    private static String spell(Map.Entry<String, Object> size) {
        String value = Arrays.deepToString(new Object[] {size.getValue()});
        return size.getKey() + "=" + value.substring(1, value.length() - 1);
    }
}
