package dev.ovdsl.ops.define;

import dev.ovdsl.ops.Accepts;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/// What an input port takes. A port without this annotation takes any type and binds the op's type variable.
@Documented
@Target(ElementType.RECORD_COMPONENT)
public @interface In {
    /// The element types.
    Accepts value() default Accepts.T;

    /// The rank; by default any. An input of unknown rank always passes.
    int rank() default -1;

    /// For a port that takes several ranks, the highest. They start at [#rank], or at 0 without it.
    int maxRank() default -1;

    /// The type variable: ports with the same one must agree. By default `T`, except for `INDEX`, `MASK`,
    /// `BOOLEAN` and `STRING` ports, which stand alone as an empty variable does.
    String variable() default "T";
}
