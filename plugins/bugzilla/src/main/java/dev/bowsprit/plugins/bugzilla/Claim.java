package dev.bowsprit.plugins.bugzilla;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequestSummary;
import java.util.List;
import java.util.Optional;

/**
 * All that a pull request says about bugs at one moment. While it stays the same, there is nothing new to check.
 *
 * @param bugs those in the title; the first one counts
 * @param trusted whether the tracker may be changed on its behalf
 */
record Claim(List<String> bugs, String branch, Item.State state, boolean trusted) {
    static final Label OK_TO_TEST = Label.of("ok-to-test");

    static Claim of(Context context, PullRequestSummary pr) {
        var bugs = Title.bugsIn(pr.title());
        boolean trusted = !context.setting(Extras.SETTING).trustedOnly()
                || pr.isMerged()
                || pr.has(OK_TO_TEST)
                || context.isBot(pr.author())
                || context.isTrusted(pr.author());
        return new Claim(bugs, pr.baseBranch(), pr.state(), trusted);
    }

    Optional<String> bug() {
        return bugs.stream().findFirst();
    }

    boolean isOpen() {
        return state == Item.State.OPEN;
    }

    /** Whether a verdict on one claim says anything about the other. */
    boolean hasSubjectOf(Claim other) {
        return bug().equals(other.bug()) && branch.equals(other.branch);
    }

    /** Whether the pull request fixes, or is still meant to fix, this bug. */
    boolean holds(String id) {
        return state != Item.State.CLOSED && bug().equals(Optional.of(id));
    }
}
