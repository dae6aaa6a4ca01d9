package dev.ovdsl.ops.opset.sequence;

import dev.ovdsl.ops.define.Attributes;
import dev.ovdsl.ops.define.Default;
import java.util.List;

/// The attributes that every recurrent op has.
///
/// @param hiddenSize the size of the state
/// @param activationsAlpha the first parameter of each activation that has one
/// @param activationsBeta the second parameter of each activation that has one
/// @param clip the bound on what goes into an activation, either side of zero; 0 for none
@Attributes
public record CellSettings(
        int hiddenSize,
        @Default("") List<Double> activationsAlpha,
        @Default("") List<Double> activationsBeta,
        @Default("0") double clip) {}
