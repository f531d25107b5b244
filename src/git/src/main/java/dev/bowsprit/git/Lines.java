package dev.bowsprit.git;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Optional;

/** Git's merge of one text file, for callers that have the three versions and no repository. */
public final class Lines {
    private Lines() {}

    /** Empty if the two sides conflict. */
    public static Optional<String> merge(String ancestor, String ours, String theirs) {
        var merged = TextMerge.merge(textOf(ancestor), textOf(ours), textOf(theirs));
        return merged.clashCount() == 0
                ? Optional.of(new String(merged.union().getBytes(ISO_8859_1), UTF_8))
                : Optional.empty();
    }

    private static Text textOf(String text) {
        return Text.of(new String(text.getBytes(UTF_8), ISO_8859_1));
    }
}
