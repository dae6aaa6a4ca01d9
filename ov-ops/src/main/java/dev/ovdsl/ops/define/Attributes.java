package dev.ovdsl.ops.define;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/// Marks a record of attributes that several ops share. In an op's record it stands for its components.
@Documented
@Target(ElementType.TYPE)
public @interface Attributes {}
