package dev.bowsprit.plugins.merge;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.UUID;

/** A short stand-in for some values, to tell later whether any has changed. */
final class Digest {
    private Digest() {}

    static String of(Object... values) {
        return UUID.nameUUIDFromBytes(Arrays.toString(values).getBytes(UTF_8)).toString();
    }
}
