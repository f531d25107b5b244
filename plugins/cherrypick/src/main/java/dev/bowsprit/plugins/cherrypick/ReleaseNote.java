package dev.bowsprit.plugins.cherrypick;

import dev.bowsprit.api.text.Markdown;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the release note in a pull request's description. */
final class ReleaseNote {
    private static final int MAX_LENGTH = 20_000;
    private static final String FENCE = "```";

    /** A fence marked as the note, or any fence right after the heading that pull request templates use. */
    private static final Pattern OPENING =
            Pattern.compile("```release-note|Release note\\*\\*:\\s*+(?:<!--[^<>]*-->\\s*+)?```(?:release-note)?");

    private ReleaseNote() {}

    static Optional<String> in(String body) {
        var opening = OPENING.matcher(body);
        if (!opening.find()) {
            return Optional.empty();
        }
        int end = body.indexOf(FENCE, opening.end());
        var note = end < 0 ? "" : body.substring(opening.end(), end).strip();
        return note.isEmpty() ? Optional.empty() : Optional.of(Markdown.shortened(note, MAX_LENGTH));
    }
}
