package dev.ovdsl.ops;

import com.google.common.collect.ImmutableMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One element under an `<rt_info>` of a model, a node or a port, kept as the IR has it.
public record RtInfo(String tag, Map<String, String> attributes, List<RtInfo> children) {
    /// Marks a Convert as the decompression of a weight.
    public static final RtInfo DECOMPRESSION = attribute("decompression");

    /// Copies the attributes, keeping their order, and the children.
    public RtInfo {
        attributes = ImmutableMap.copyOf(attributes);
        children = List.copyOf(children);
    }

    /// One of OpenVINO's own attributes of a node or a port, such as `precise`.
    public static RtInfo attribute(String name) {
        return new RtInfo("attribute", ImmutableMap.of("name", name, "version", "0"), List.of());
    }

    /// A port's layout, such as `[N,C,H,W]`.
    public static RtInfo layout(String layout) {
        return new RtInfo("attribute", ImmutableMap.of("name", "layout", "version", "0", "layout", layout), List.of());
    }

    /// Free text on a node or a port.
    public static RtInfo userData(String name, String value) {
        return new RtInfo("user_data", ImmutableMap.of("name", name, "value", value, "version", ""), List.of());
    }

    /// A value of a model, under any key.
    public static RtInfo entry(String key, String value) {
        return new RtInfo("info", ImmutableMap.of("name", key, "value", value), List.of());
    }

    /// Values of a model, grouped under a key that is a legal XML tag.
    public static RtInfo group(String key, List<RtInfo> entries) {
        return new RtInfo(key, Map.of(), entries);
    }

    /// The first of `entries` with this key, or null.
    public static @Nullable RtInfo find(List<RtInfo> entries, String key) {
        for (RtInfo entry : entries) {
            if (entry.key().equals(key)) {
                return entry;
            }
        }
        return null;
    }

    /// What this entry is looked up by: its `name`, or else its tag.
    public String key() {
        return attributes.getOrDefault("name", tag);
    }

    /// The `value`, or empty.
    public String value() {
        return attributes.getOrDefault("value", "");
    }
}
