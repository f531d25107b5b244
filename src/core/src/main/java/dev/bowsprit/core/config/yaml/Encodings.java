package dev.bowsprit.core.config.yaml;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;

/** Decodes a file as YAML prescribes: its first bytes tell UTF-16 from UTF-8. */
public final class Encodings {
    private Encodings() {}

    /** The text, with its byte-order mark if it has one. Bytes that do not fit the encoding are an error. */
    public static String decode(String file, byte[] bytes) throws YamlException {
        var text = CharBuffer.allocate(bytes.length);
        var result = charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), text, true);
        text.flip();
        if (result.isError()) {
            int line = 1 + (int) text.chars().filter(c -> c == '\n').count();
            throw new YamlException(new Location(file, line), "this is not UTF-8 text; save the file as UTF-8");
        }
        return text.toString();
    }

    private static Charset charsetOf(byte[] bytes) {
        if (bytes.length < 2) {
            return UTF_8;
        }
        int first = Byte.toUnsignedInt(bytes[0]);
        int second = Byte.toUnsignedInt(bytes[1]);
        if (first == 0 || (first == 0xFE && second == 0xFF)) {
            return UTF_16BE;
        }
        return second == 0 || (first == 0xFF && second == 0xFE) ? UTF_16LE : UTF_8;
    }
}
