package dev.ovdsl.runtime;

import dev.ovdsl.ops.OvException;

/// The version of the loaded OpenVINO, and the oldest that works. Older ones lack C functions that we call, and before
/// 2025.1 they number the element types differently.
final class RuntimeVersion {
    private static final int OLDEST_YEAR = 2026;
    private static final int OLDEST_RELEASE = 4;

    private RuntimeVersion() {}

    static String loaded() {
        try (var scratch = new Scratch()) {
            CApi.GET_OPENVINO_VERSION.call(scratch.out, 0);
            String build = Memory.string(scratch.result());
            CApi.VERSION_FREE.on(scratch.out);
            return build;
        }
    }

    static void requireSupported(String build) {
        String[] numbers = build.split("\\.", 3);
        try {
            int year = Integer.parseInt(numbers[0]);
            if (year > OLDEST_YEAR
                    || (year == OLDEST_YEAR && numbers.length > 1 && Integer.parseInt(numbers[1]) >= OLDEST_RELEASE)) {
                return;
            }
        } catch (NumberFormatException e) {
            throw new OvException("The loaded OpenVINO has the unknown version \"" + build + "\"", e);
        }
        throw new OvException(
                "OpenVINO %s is too old: %s.%s or later is needed. Unset ovdsl.openvino and OVDSL_OPENVINO to use the natives jar"
                        .formatted(build, OLDEST_YEAR, OLDEST_RELEASE));
    }
}
