package dev.ovdsl.ops.define;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/// Makes an attribute or a port optional, and so moves it into the factory's trailing lambda.
///
/// On an `Output` port the value is a number that is used when the port is left out. On a `@Nullable Output` port
/// it is used only when a later port is given, since the IR has no gaps between inputs.
@Documented
@Target(ElementType.RECORD_COMPONENT)
public @interface Default {
    /// The default in the IR's spelling.
    String value();

    /// The whole number that a port stands for when a layer of a file leaves it out, where that is not the value that
    /// a caller wants.
    String inFiles() default "";
}
