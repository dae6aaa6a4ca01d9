/// Reading and writing OpenVINO's IR, version 11. [dev.ovdsl.ops.ir.Ir] is the way in.
@NullMarked
package dev.ovdsl.ops.ir;

import org.jspecify.annotations.NullMarked;
