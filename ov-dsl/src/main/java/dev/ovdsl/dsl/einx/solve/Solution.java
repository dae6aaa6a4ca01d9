package dev.ovdsl.dsl.einx.solve;

import java.util.List;

/// The axes of each input and output of a call, all with sizes.
public record Solution(List<Layout> inputs, List<Layout> outputs) {}
