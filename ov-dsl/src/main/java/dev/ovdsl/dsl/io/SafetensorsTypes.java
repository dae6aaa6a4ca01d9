package dev.ovdsl.dsl.io;

import dev.ovdsl.ops.ElementType;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The names that safetensors gives to element types.
final class SafetensorsTypes {
    private static final Map<String, ElementType> BY_NAME = new HashMap<>();

    static {
        for (ElementType type : ElementType.values()) {
            String name = nameOf(type);
            if (name != null) {
                BY_NAME.put(name, type);
            }
        }
    }

    private SafetensorsTypes() {}

    static @Nullable ElementType typeOf(String name) {
        return BY_NAME.get(name);
    }

    static @Nullable String nameOf(ElementType type) {
        return switch (type) {
            case BOOLEAN -> "BOOL";
            case F8E4M3 -> "F8_E4M3";
            case F8E5M2 -> "F8_E5M2";
            case F8E8M0 -> "F8_E8M0";
            case F4E2M1 -> "F4";
            default -> type.bits() >= 8 ? type.name() : null;
        };
    }

    /// Whether so many elements fill whole bytes, as the format demands.
    static boolean fillsBytes(ElementType type, long elements) {
        return elements % 8 * type.bits() % 8 == 0;
    }
}
