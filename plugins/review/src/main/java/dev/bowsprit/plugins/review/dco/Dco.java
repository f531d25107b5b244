package dev.bowsprit.plugins.review.dco;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.statusShown;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Commits;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.plugins.review.blocker.BlockStatus;
import dev.bowsprit.plugins.review.blocker.MergeBlocker;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;

/** Asks for the Developer Certificate of Origin's sign-off on every commit. */
public final class Dco implements Plugin {
    private static final MergeBlocker BLOCKER = MergeBlocker.of(
            "dco-signoff: no", Notice.named("dco").replacing("Thanks for your pull request. Before we can look"));
    private static final Label SIGNED = Label.of("dco-signoff: yes");
    private static final String CONTEXT = "dco";
    private static final String TRAILER = "signed-off-by:";

    @Override
    public PluginSpec spec() {
        Function<Turn, List<Effect>> rule = Dco::check;
        var plugin = PluginSpec.named("dco", "Requires a `Signed-off-by:` line in each commit.")
                .needs(AppAccess.WRITE_STATUSES)
                .setting(DcoSettings.SETTING)
                .setting(DcoSettings.Own.SETTING)
                .command(syntax("/check-dco")
                        .on(OPEN_PULL_REQUESTS)
                        .help("Checks the sign-offs again.")
                        .runs(Dco::check))
                .confirms(SIGNED, rule)
                .differsFromProw((turn, found) ->
                        found.theirs() == found.label().equals(Optional.of(SIGNED)) && hasUnsignedCommitOfAMember(turn))
                .neverSetsBoth(BLOCKER.label(), SIGNED)
                .explains(SIGNED, "Every commit is signed off.")
                .explains(BLOCKER.label(), "A commit is not signed off. Use `git rebase --signoff` and force-push.");
        return BLOCKER.addTo(plugin, whenCodeChanges(), rule);
    }

    private static List<Effect> check(Turn turn) {
        var pr = turn.pullRequest();
        if (!pr.isOpen()) {
            return List.of();
        }
        var guide = DcoSettings.of(turn).guide(turn.repository());
        var result = evaluate(turn, guide);
        boolean blocked = BLOCKER.blocks(turn, result);
        var status = blocked
                ? Status.of(CONTEXT, Status.State.FAILURE, "Not every commit is known to be signed off.")
                : Status.of(CONTEXT, Status.State.SUCCESS, "Every commit is signed off.");
        var effects = new ArrayList<>(BLOCKER.show(turn, result));
        effects.add(blocked ? labelAbsent(SIGNED) : labelPresent(SIGNED));
        effects.add(statusShown(pr.head(), status.linkedTo(guide)));
        return effects;
    }

    private static BlockStatus evaluate(Turn turn, URI guide) {
        var commits = turn.pullRequest().commits();
        var own = turn.setting(DcoSettings.Own.SETTING);
        var exempt = new HashMap<Login, Boolean>();
        var unsigned = BlockStatus.linesFor(commits.list().stream()
                .filter(commit -> commit.parentCount() < 2 && !isSigned(commit, own.matchAuthor()))
                .filter(commit -> commit.author()
                        .filter(author -> exempt.computeIfAbsent(author, login -> isExempt(turn, login)))
                        .isEmpty()));
        if (unsigned.isEmpty()) {
            return BlockStatus.clearIfComplete(commits, "the sign-offs");
        }
        var lack = "These commits lack a `Signed-off-by:` line"
                + (own.matchAuthor() ? " with their author's address." : ".");
        return BlockStatus.blocked(Markdown.bullets(lack, unsigned) + "\n\nRead [what signing off means](" + guide
                + "), then use `git rebase --signoff` and force-push.");
    }

    private static boolean hasUnsignedCommitOfAMember(Turn turn) {
        return turn.item() instanceof PullRequest pr
                && pr.commits().list().stream()
                        .filter(commit -> commit.parentCount() < 2 && !isSigned(commit, false))
                        .flatMap(commit -> commit.author().stream())
                        .distinct()
                        .anyMatch(author -> DcoSettings.of(turn).isExemptOnlyInProw(turn.repository(), author));
    }

    private static boolean isSigned(Commits.Commit commit, boolean byAuthor) {
        var address = "<" + commit.authorEmail().toLowerCase(Locale.ROOT) + ">";
        return commit.message()
                .toLowerCase(Locale.ROOT)
                .lines()
                .anyMatch(line -> line.startsWith(TRAILER) && (!byAuthor || line.contains(address)));
    }

    private static boolean isExempt(Turn turn, Login author) {
        boolean eligible = !turn.setting(DcoSettings.Own.SETTING).exemptOwnCommitsOnly()
                || author.equals(turn.item().author());
        return eligible && DcoSettings.of(turn).exempts(turn.repository(), author);
    }
}
