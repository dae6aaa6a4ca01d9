package dev.ovdsl.ops.define;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/// Has the processor register a hand-written [dev.ovdsl.ops.OpLibrary], for ops that are called in several forms.
@Documented
@Target(ElementType.TYPE)
public @interface Registered {}
