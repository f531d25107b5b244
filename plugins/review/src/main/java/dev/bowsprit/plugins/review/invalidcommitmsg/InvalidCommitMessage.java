package dev.bowsprit.plugins.review.invalidcommitmsg;

import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;

import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Commits;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.review.blocker.BlockStatus;
import dev.bowsprit.plugins.review.blocker.MergeBlocker;
import dev.bowsprit.support.prow.ClosingKeywords;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps out commits that are unfinished, or would close an issue again in each fork and branch that they reach. */
public final class InvalidCommitMessage implements Plugin {
    private static final String MARKER = "<!-- [prow:invalid-commit-message] -->";
    private static final MergeBlocker BLOCKER =
            MergeBlocker.of("do-not-merge/invalid-commit-message", Notice.startingWith(MARKER));
    private static final Pattern FIXUP = Pattern.compile("(?:fixup|amend|squash)!");

    /** Prow finds a keyword at the end of any word, and an issue by its number alone. */
    private static final Pattern CLOSING_IN_PROW =
            Pattern.compile("(?i)(?:close[sd]?|fix(?:e[sd])?|resolve[sd]?)[\\s:]++(?:\\w++/\\w++)?#\\d");

    /** An entry of Prow's {@code invalid_commit_msg} list. */
    record MessageChecks(List<Switch> checks) {
        static final Setting<MessageChecks> SETTING = Setting.entryByRepos("invalid_commit_msg", MessageChecks.class);

        static final String CLOSING_KEYWORDS = "issueClosingKeywords";
        static final String FIXUP_PREFIX = "fixupPrefix";

        record Switch(String name, boolean disabled) {
            Switch {
                if (!name.equals(CLOSING_KEYWORDS) && !name.equals(FIXUP_PREFIX)) {
                    throw new IllegalArgumentException("a check's name is " + CLOSING_KEYWORDS + " or " + FIXUP_PREFIX);
                }
            }
        }

        boolean isOn(String name) {
            return !checks.contains(new Switch(name, true));
        }
    }

    @Override
    public PluginSpec spec() {
        var plugin = PluginSpec.named("invalidcommitmsg", "Blocks fixup commits, and messages that close issues.")
                .setting(MessageChecks.SETTING)
                .differsFromProw(InvalidCommitMessage::isReadOtherwiseByProw)
                .explains(
                        BLOCKER.label(),
                        "The title or a commit closes an issue, or a commit is a fixup. Reword or squash.");
        var changes = whenCodeChanges().or(when(Event.Kind.TITLE_EDITED));
        return BLOCKER.addTo(plugin, changes, BLOCKER.rule(turn -> marked(evaluate(turn))));
    }

    private static boolean isReadOtherwiseByProw(Turn turn, Compared label) {
        return turn.item() instanceof PullRequest pr
                && Stream.concat(
                                Stream.of(pr.title()),
                                pr.commits().list().stream().map(Commits.Commit::message))
                        .anyMatch(text -> ClosingKeywords.areIn(text) == label.ours()
                                && CLOSING_IN_PROW.matcher(text).find() == label.theirs());
    }

    private static BlockStatus marked(BlockStatus result) {
        return result.text().isEmpty() ? result : new BlockStatus(result.kind(), MARKER + "\n" + result.text());
    }

    private static BlockStatus evaluate(Turn turn) {
        var pr = turn.pullRequest();
        var checks = turn.setting(MessageChecks.SETTING);
        boolean keywords = checks.isOn(MessageChecks.CLOSING_KEYWORDS);
        boolean fixups = checks.isOn(MessageChecks.FIXUP_PREFIX);
        if (!keywords && !fixups) {
            return BlockStatus.CLEAR;
        }
        var objections = Markdown.paragraphs(keywords ? closings(pr) : "", fixups ? fixups(pr) : "");
        return objections.isEmpty()
                ? BlockStatus.clearIfComplete(pr.commits(), "the commit messages")
                : BlockStatus.blocked(objections);
    }

    private static String closings(PullRequest pr) {
        var places = new ArrayList<>(BlockStatus.linesFor(
                pr.commits().list().stream().filter(commit -> ClosingKeywords.areIn(commit.message()))));
        if (ClosingKeywords.areIn(pr.title())) {
            places.add(0, "the title");
        }
        return Markdown.bullets(
                "A phrase that closes an issue belongs in the description. Please move it there from:", places);
    }

    private static String fixups(PullRequest pr) {
        var commits = pr.commits().list().stream()
                .filter(commit -> FIXUP.matcher(commit.subject()).lookingAt());
        return Markdown.bullets(
                "Please squash these with `git rebase --interactive --autosquash`:", BlockStatus.linesFor(commits));
    }
}
