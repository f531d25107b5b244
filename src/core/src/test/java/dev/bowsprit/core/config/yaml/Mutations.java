package dev.bowsprit.core.config.yaml;

import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Damages a sample the way careless editing does, and worse. The same seed gives the same texts. */
public final class Mutations {
    private static final List<String> PIECES = List.of(
            "\n",
            "\r\n",
            "\t",
            " ",
            "  ",
            "- ",
            ": ",
            "? ",
            "[",
            "]",
            "{",
            "}",
            ",",
            "\"",
            "'",
            "\\",
            "#",
            "&a ",
            "*a",
            "<<: ",
            "!!int ",
            "!x ",
            "!<%ZZ> ",
            "%TAG",
            "|",
            ">9",
            "---\n",
            "...\n",
            "~",
            "null",
            "@",
            "\"\\U99999999\"",
            "\0",
            "\uFEFF",
            "\uD83D",
            "\uD83D\uDE00",
            "\u2028",
            "(",
            "*",
            "/",
            "{}",
            "[]",
            "1e9",
            "\"\"");

    private Mutations() {}

    public static Stream<String> of(String sample, long seed, int count) {
        var random = new Random(seed);
        return Stream.generate(() -> damage(sample, random)).limit(count);
    }

    private static String damage(String sample, Random random) {
        var text = new StringBuilder(sample);
        for (int edits = 1 + random.nextInt(3); edits > 0; edits--) {
            int start = random.nextInt(text.length());
            int end = Math.min(text.length(), start + random.nextInt(8));
            text.replace(start, end, PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }
}
