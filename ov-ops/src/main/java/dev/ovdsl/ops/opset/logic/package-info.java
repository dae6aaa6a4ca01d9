/// Logic on booleans and on the bits of integers.
@NullMarked
package dev.ovdsl.ops.opset.logic;

import org.jspecify.annotations.NullMarked;
