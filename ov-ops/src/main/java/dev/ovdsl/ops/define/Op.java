package dev.ovdsl.ops.define;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/// Marks a record as an op. Its `Output` components are the input ports and the others the attributes.
///
/// For a package `x.y.custom`, the processor writes the typed factories into `x.y.custom.CustomOps`, registers the
/// ops for [dev.ovdsl.ops.Opset#call] and for the IR reader, and writes a reference page for each.
///
/// A port is an `Output`, a `@Nullable Output` (optional) or a `List<Output>` (variadic). An attribute is an `int`,
/// `long`, `double`, `boolean`, `String`, enum or `Shape`, a list of those, or an [Attributes] record.
@Documented
@Target(ElementType.TYPE)
public @interface Op {
    /// The specification's name. By default the record's.
    String name() default "";

    /// A layer's `type` in the IR. By default the name.
    String type() default "";

    /// The opset that introduced this form of the op. 0 for an op from an extension.
    int opset() default 0;

    /// A layer's `version` in the IR, for an op from an extension.
    String version() default "extension";

    /// Older opsets whose form of the op means the same, given the defaults. Such layers are read as this op.
    int[] alsoReads() default {};

    /// Marks an older form with a meaning of its own. It is read and written as it is, and has no factory.
    boolean legacy() default false;

    /// The Java names of the outputs, if there is a fixed number of several. The factory then returns a record.
    String[] outputs() default {};
}
