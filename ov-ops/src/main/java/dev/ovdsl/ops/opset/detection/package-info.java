/// Ops of object detectors: prior boxes, region proposals and non-maximum suppression.
@NullMarked
package dev.ovdsl.ops.opset.detection;

import org.jspecify.annotations.NullMarked;
