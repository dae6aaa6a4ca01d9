package acme.ops;

import dev.ovdsl.ops.Output;
import dev.ovdsl.ops.define.Op;
import dev.ovdsl.ops.opset.UnaryOp;

/// An op that a device extension would compute.
@Op(version = "acme")
public record Sharpen(Output data, double strength) implements UnaryOp {}
