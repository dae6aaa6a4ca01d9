/// What the op families share: family interfaces, attribute groups and pure shape rules. Each family has a package
/// below this one.
@NullMarked
package dev.ovdsl.ops.opset;

import org.jspecify.annotations.NullMarked;
