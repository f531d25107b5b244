package dev.bowsprit.api.text;

import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds what somebody probably meant. */
public final class Spelling {
    private Spelling() {}

    /**
     * The candidates within {@code maxEdits} of the word, nearest first, ignoring letter case. An edit adds, drops or
     * replaces a letter, or swaps two.
     */
    public static List<String> nearest(String word, Collection<String> candidates, int maxEdits) {
        record Near(String candidate, int edits) {}
        var distance = new DamerauLevenshteinDistance();
        var lower = word.toLowerCase(Locale.ROOT);
        return candidates.stream()
                .distinct()
                .filter(candidate -> Math.abs(candidate.length() - word.length()) <= maxEdits)
                .map(candidate -> new Near(candidate, distance.apply(lower, candidate.toLowerCase(Locale.ROOT))))
                .filter(near -> near.edits() <= maxEdits)
                .sorted(Comparator.comparingInt(Near::edits).thenComparing(Near::candidate))
                .map(Near::candidate)
                .toList();
    }
}
