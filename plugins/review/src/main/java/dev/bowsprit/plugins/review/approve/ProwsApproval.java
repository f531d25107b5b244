package dev.bowsprit.plugins.review.approve;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import java.time.Instant;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/** Tells a dry run why Prow's {@code approved} is not Bowsprit's, where the manual says that they differ. */
final class ProwsApproval {
    private static final String REWRITTEN = "rewritten";

    private ProwsApproval() {}

    static List<Effect> noteRewrite(Turn turn, Event rewrite) {
        var text = rewrite.post().orElseThrow().body();
        if (turn.environment().isDryRun()
                && (hasVote(turn, text)
                        || rewrite.previous().filter(old -> hasVote(turn, old)).isPresent())) {
            turn.memory().put(REWRITTEN, rewrite.time());
        }
        return List.of();
    }

    static boolean differs(Turn turn, Compared label) {
        return turn.item() instanceof PullRequest pr
                && (hasMissedARewrite(turn)
                        || (label.ours() && (seesACancellation(turn) || restsOnCodeOwners(turn, pr))));
    }

    /** Whether the old path of a renamed file has owners of whom none has approved. */
    static boolean overlooksAnOldPath(Turn turn, Compared label) {
        if (!label.theirs() || !(turn.item() instanceof PullRequest pr)) {
            return false;
        }
        var oldPaths = pr.files().list().stream()
                .map(ChangedFiles.File::renamedFrom)
                .flatMap(Optional::stream)
                .toList();
        var voters = pr.posts().stream()
                .filter(post -> hasVote(turn, post.body()) || post.isDecisiveReview())
                .map(post -> post.author())
                .collect(Collectors.toCollection(HashSet::new));
        voters.add(pr.author());
        return turn.owners().of(oldPaths).values().stream()
                .anyMatch(file -> file.needsApproval() && Collections.disjoint(file.approvers(), voters));
    }

    /** Prow reads the conversation again at the next command. */
    private static boolean hasMissedARewrite(Turn turn) {
        return turn.memory()
                .get(REWRITTEN, Instant.class)
                .filter(time -> turn.item().posts().stream()
                        .noneMatch(post -> post.time().isAfter(time) && hasVote(turn, post.body())))
                .isPresent();
    }

    /** Whether an approver's last word is {@code /lgtm cancel}, or an approval with "cancel" in its remark. */
    private static boolean seesACancellation(Turn turn) {
        var approvers = new HashSet<Login>();
        var cancelled = new HashSet<Login>();
        for (var post : turn.item().posts()) {
            for (var line : turn.commandsIn(post.body())) {
                boolean approves = Vote.of(line, false)
                        .filter(vote -> vote != Vote.WITHDRAW)
                        .isPresent();
                if (approves) {
                    approvers.add(post.author());
                    cancelled.remove(post.author());
                }
                if ((approves || line.name().equals("lgtm"))
                        && line.arguments().toLowerCase(Locale.ROOT).contains("cancel")) {
                    cancelled.add(post.author());
                }
            }
        }
        return !Collections.disjoint(approvers, cancelled);
    }

    private static boolean restsOnCodeOwners(Turn turn, PullRequest pr) {
        return turn.owners().of(pr.files().paths()).values().stream()
                .anyMatch(file -> file.approversFile().endsWith("CODEOWNERS"));
    }

    private static boolean hasVote(Turn turn, String text) {
        return turn.commandsIn(text).stream()
                .anyMatch(line -> Vote.of(line, true).isPresent());
    }
}
