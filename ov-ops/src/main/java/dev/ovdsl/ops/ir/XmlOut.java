package dev.ovdsl.ops.ir;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ovdsl.ops.Problem;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;

/// Writes XML as UTF-8 straight into a buffer. Markup is ours and goes in as it is; values are escaped.
final class XmlOut {
    private static final int BUFFER_BYTES = 1 << 16;
    private static final int LONGEST_NUMBER = 20;

    private final OutputStream target;
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private int used;

    XmlOut(OutputStream target) {
        this.target = target;
    }

    /// Refuses text that XML cannot hold, escaped or not.
    static void check(String text) {
        for (int i = 0; i < text.length(); ) {
            int c = text.codePointAt(i);
            boolean control = c < ' ' && c != '\t' && c != '\n' && c != '\r';
            if (control || (c >= 0xD800 && c <= 0xDFFF) || c == 0xFFFE || c == 0xFFFF) {
                throw Problem.of("XML cannot hold the character U+%04X, which follows \"%s\"", c, text.substring(0, i));
            }
            i += Character.charCount(c);
        }
    }

    /// Appends a short piece of ASCII markup.
    @SuppressWarnings("deprecation") // Taking each char's low byte is right for ASCII, and is one array copy.
    XmlOut markup(String ascii) throws IOException {
        int length = ascii.length();
        reserve(length);
        ascii.getBytes(0, length, buffer, used);
        used += length;
        return this;
    }

    XmlOut number(long value) throws IOException {
        if (value < 0) {
            return markup(Long.toString(value));
        }
        reserve(LONGEST_NUMBER);
        int end = used + 1;
        for (long rest = value; rest >= 10; rest /= 10) {
            end++;
        }
        long rest = value;
        for (int at = end - 1; at >= used; at--, rest /= 10) {
            buffer[at] = (byte) ('0' + rest % 10);
        }
        used = end;
        return this;
    }

    XmlOut text(String text) throws IOException {
        if (text.length() < BUFFER_BYTES && isPlain(text)) {
            return markup(text);
        }
        check(text);
        for (byte unit : text.getBytes(UTF_8)) {
            switch (unit) {
                case '&' -> markup("&amp;");
                case '<' -> markup("&lt;");
                case '>' -> markup("&gt;");
                case '"' -> markup("&quot;");
                // Unescaped, a parser would turn these into spaces.
                case '\t', '\n', '\r' -> markup("&#").number(unit).markup(";");
                default -> {
                    reserve(1);
                    buffer[used++] = unit;
                }
            }
        }
        return this;
    }

    XmlOut attribute(String name, String value) throws IOException {
        return markup(" ").text(name).markup("=\"").text(value).markup("\"");
    }

    XmlOut attribute(String name, long value) throws IOException {
        return markup(" ").markup(name).markup("=\"").number(value).markup("\"");
    }

    XmlOut attributes(Map<String, String> attributes) throws IOException {
        for (var attribute : attributes.entrySet()) {
            attribute(attribute.getKey(), attribute.getValue());
        }
        return this;
    }

    void flush() throws IOException {
        target.write(buffer, 0, used);
        used = 0;
    }

    private void reserve(int bytes) throws IOException {
        if (bytes > buffer.length - used) {
            flush();
        }
    }

    private static boolean isPlain(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c < ' ' || c > '~' || c == '&' || c == '<' || c == '>' || c == '"') {
                return false;
            }
        }
        return true;
    }
}
