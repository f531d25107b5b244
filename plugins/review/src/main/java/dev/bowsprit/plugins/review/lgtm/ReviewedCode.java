package dev.bowsprit.plugins.review.lgtm;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.PullRequest;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The code that the label stands for, kept in the pull request's memory.
 *
 * @param outline a digest of the number of commits and of each file's changed lines; for one head, it tells whether
 *     two bases give the same diff. Empty if GitHub does not list all the files.
 */
record ReviewedCode(String head, String tree, String base, Optional<String> outline) {
    private static final String KEY = "reviewed";

    static ReviewedCode of(PullRequest pr) {
        return new ReviewedCode(pr.head(), pr.headTree(), pr.baseBranch(), outlineOf(pr));
    }

    static Optional<ReviewedCode> recall(Turn turn) {
        return turn.memory().get(KEY, ReviewedCode.class);
    }

    static void forget(Turn turn) {
        turn.memory().remove(KEY);
    }

    void remember(Turn turn) {
        turn.memory().put(KEY, this);
    }

    /** The same review, carried over a push that is trusted unseen. */
    ReviewedCode movedTo(String newHead) {
        return new ReviewedCode(newHead, tree, base, Optional.empty());
    }

    boolean hasBaseOf(PullRequest pr) {
        return base.equals(pr.baseBranch());
    }

    boolean hasDiffOf(PullRequest pr) {
        return head.equals(pr.head()) && (hasBaseOf(pr) || (outline.isPresent() && outline.equals(outlineOf(pr))));
    }

    private static Optional<String> outlineOf(PullRequest pr) {
        if (!pr.files().isComplete()) {
            return Optional.empty();
        }
        var outline = pr.files().list().stream()
                .map(file -> "%s\0%s\0%d\0%d"
                        .formatted(file.path(), file.renamedFrom().orElse(""), file.additions(), file.deletions()))
                .sorted()
                .collect(Collectors.joining("\0", pr.commitCount() + "\0", ""));
        return Optional.of(sha256(outline));
    }

    private static String sha256(String text) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every Java runtime has SHA-256", e);
        }
    }
}
