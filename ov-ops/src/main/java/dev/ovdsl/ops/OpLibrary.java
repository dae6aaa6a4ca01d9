package dev.ovdsl.ops;

import java.util.List;
import java.util.Map;

/// A family of ops, found by [java.util.ServiceLoader]. The annotation processor writes and registers one for each
/// package of op records, the user's too. An op's classes are loaded only when it is used.
public interface OpLibrary {
    /// How an op is found.
    ///
    /// @param name the specification's name
    /// @param irType a layer's `type`
    /// @param versions the layer `version`s with this op's meaning; the first is the one written
    /// @param legacy whether this is an older form, which is read from files but cannot be called
    record Listing(String name, String irType, List<String> versions, boolean legacy) {}

    /// The ops of this family.
    List<Listing> listings();

    /// The description of the op at this place in the listings.
    OpType type(int index);

    /// Calls the op at this place in the listings.
    List<Output> call(int index, List<?> arguments, Map<String, ?> named);
}
