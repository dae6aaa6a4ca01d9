package dev.ovdsl.ops;

/// Reads the written form of a size.
final class DimSyntax {
    private DimSyntax() {}

    static Dim parse(String written) {
        String text = written.strip();
        int equals = text.indexOf('=');
        if (equals >= 0) {
            return bounds(text.substring(equals + 1).strip(), written)
                    .withName(text.substring(0, equals).strip());
        }
        return isName(text) ? Dim.named(text) : bounds(text, written);
    }

    static String checkName(String name) {
        if (!isName(name)) {
            throw new OvException("\"" + name + "\" cannot name a size: start with a letter, and leave out , = * [ ]");
        }
        return name;
    }

    private static boolean isName(String text) {
        if (text.isEmpty() || !Character.isJavaIdentifierStart(text.codePointAt(0))) {
            return false;
        }
        for (char reserved : ",=*[]".toCharArray()) {
            if (text.indexOf(reserved) >= 0) {
                return false;
            }
        }
        return true;
    }

    private static Dim bounds(String text, String written) {
        if (text.equals("?") || text.equals("-1")) {
            return Dim.UNKNOWN;
        }
        int dots = text.indexOf("..");
        if (dots < 0) {
            return Dim.of(size(text, written));
        }
        String low = text.substring(0, dots).strip();
        String high = text.substring(dots + 2).strip();
        return Dim.between(
                low.isEmpty() ? 0 : size(low, written),
                high.isEmpty() || high.equals("-1") ? Dim.UNBOUNDED : size(high, written));
    }

    private static long size(String digits, String written) {
        try {
            long size = Long.parseLong(digits);
            if (size >= 0) {
                return size;
            }
        } catch (NumberFormatException _) {
            // Reported below, like a negative number.
        }
        throw new OvException("\"" + written + "\" is not a size: write 3, ?, 1..8, tokens or tokens=1..512");
    }
}
