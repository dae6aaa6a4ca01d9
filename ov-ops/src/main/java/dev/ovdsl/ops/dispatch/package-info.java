/// Multiple dispatch: picks an overload by the runtime types of positional and named arguments.
@NullMarked
package dev.ovdsl.ops.dispatch;

import org.jspecify.annotations.NullMarked;
