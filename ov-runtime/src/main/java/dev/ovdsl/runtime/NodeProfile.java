package dev.ovdsl.runtime;

import java.time.Duration;

/// The time that one node of a compiled model took. Nodes that the device fused into another are not listed.
///
/// @param name the node's name in the model, or the device's name for a node that it added
/// @param type the kind of node that the device ran, such as `FullyConnected`
/// @param kernel the implementation that it chose
public record NodeProfile(String name, String type, String kernel, Duration time) {}
