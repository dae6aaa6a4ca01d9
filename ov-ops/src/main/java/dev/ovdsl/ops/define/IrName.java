package dev.ovdsl.ops.define;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/// The specification's name of a port or an attribute, where that is not the component's name in snake case.
@Documented
@Target(ElementType.RECORD_COMPONENT)
public @interface IrName {
    /// The name.
    String value();
}
