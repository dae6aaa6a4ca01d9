package dev.ovdsl.ops;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// An invalid call of an op. Every such message has the same form:
///
///     MatMul "encoder/layer0/query": inner sizes differ (384 and 768)
///       a: f32[batch, tokens, 384]
///       b: f32[768, 384]
///       b is stored as [out, in]? Pass transposeB = true.
public final class OpException extends OvException {
    private static final long serialVersionUID = 1L;

    private final String op;
    private final String details;

    private OpException(String op, String place, String details, @Nullable Throwable cause) {
        super(op + place + ": " + details, cause);
        this.op = op;
        this.details = details;
    }

    /// The error for `problem` in a call of `type` in the current scope. `inputs` are in the order of the ports.
    public static OpException of(OpType type, List<?> inputs, RuntimeException problem) {
        var details = new StringBuilder(String.valueOf(problem.getMessage()));
        for (int i = 0; i < inputs.size(); i++) {
            if (inputs.get(i) instanceof Operand operand) {
                details.append("\n  ").append(type.inputName(i)).append(": ").append(describe(operand.output()));
            }
        }
        if (problem instanceof Problem known && known.hint() != null) {
            details.append("\n  ").append(known.hint());
        }
        String scope = Scope.current().path();
        String place = scope.isEmpty() ? "" : " in \"" + scope + "\"";
        return new OpException(type.name(), place, details.toString(), problem instanceof OvException ? null : problem);
    }

    /// The same error, for a node with this full name.
    public OpException named(String name) {
        return new OpException(op, " \"" + name + "\"", details, getCause());
    }

    private static String describe(Output input) {
        List<Dim> values = input.values();
        if (values == null || values.isEmpty() || values.size() > 8) {
            return input.tensorType().toString();
        }
        return input.tensorType() + " = " + (input.shape().rank() == 0 ? values.getFirst() : values);
    }
}
