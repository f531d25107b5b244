package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.PullRequestSummary;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a backport goes: into a pull request that exists, or onto a branch that has no commits of people. */
sealed interface Destination {
    int MAX_BRANCH_NAMES = 10;

    /** A pull request that answers the request already. */
    record Existing(PullRequestSummary pull) implements Destination {}

    /** A branch that is new, or whose tip {@code lease} holds only Bowsprit's commits of an earlier try. */
    record Free(String branch, Optional<String> lease) implements Destination {}

    /**
     * Looks at the pull request on record, at those of Bowsprit's earlier accounts, and then at each branch name in
     * turn. The names are fixed, so a run after a crash finds what the run before it made.
     *
     * @param takesMerged whether one that has merged will do; if not, its branch is left alone too
     */
    static Destination find(PickContext pick, boolean takesMerged) {
        var context = pick.context();
        var source = pick.source();
        var row = pick.row();
        var known = row.pull().flatMap(number -> PickTask.pullRequest(context, number)).stream()
                .toList();
        var earlier = liveAmong(known, row.target(), takesMerged)
                .or(() -> leftByProw(context, source, row.target(), takesMerged));
        if (earlier.isPresent()) {
            return earlier.get();
        }
        for (int take = 1; take <= MAX_BRANCH_NAMES; take++) {
            var found = at(pick, BackportFormat.branch(source.number(), row.request(), take), takesMerged);
            if (found.isPresent()) {
                return found.get();
            }
        }
        throw new PickFailure("All " + MAX_BRANCH_NAMES + " branch names for it are taken.", "Make it by hand.");
    }

    private static Optional<Destination> at(PickContext pick, String branch, boolean takesMerged) {
        var pushTarget = pick.pushTarget();
        var pulls =
                pick.context().repository().pullRequestsFrom(pushTarget.remote().name(), branch);
        var made = liveAmong(pulls, pick.target(), takesMerged).or(() -> closedUnreported(pick, pulls));
        if (made.isPresent() || pulls.stream().anyMatch(pull -> pull.state() != Item.State.CLOSED)) {
            return made;
        }
        // A branch without a pull request is rare, so only a retry looks. The first try's push fails if there is one.
        var tip = pulls.isEmpty()
                        && pick.context().attempt() == 1
                        && pick.row().stage().wantsPick()
                ? Optional.<String>empty()
                : pushTarget.tipOf(branch);
        return tip.filter(pushTarget::hasCommitsOfOthers).isPresent()
                ? Optional.empty()
                : Optional.of(new Free(branch, tip));
    }

    /** One that was opened for this very request, and closed before the run that opened it could report. */
    private static Optional<Destination> closedUnreported(PickContext pick, List<PullRequestSummary> pulls) {
        return pulls.stream()
                .findFirst()
                .filter(newest -> newest.state() == Item.State.CLOSED
                        && newest.number() > pick.row().pull().orElse(0))
                .flatMap(newest -> PickTask.pullRequest(pick.context(), newest.number()))
                .filter(pull ->
                        !pull.description().time().isBefore(pick.row().request().time()))
                .map(Existing::new);
    }

    /** Prow's branches are in its own account's fork, and it has always commented on a source that it picked. */
    private static Optional<Destination> leftByProw(
            TaskContext context, PullRequest source, String target, boolean takesMerged) {
        var repo = context.repository().name();
        var branch = BackportFormat.branch(source.number(), target, 1);
        return source.posts().stream()
                .map(Post::author)
                .filter(login -> context.isBot(login)
                        && !login.isApp()
                        && !login.equals(context.bot().login()))
                .distinct()
                .flatMap(login -> Stream.of(RepoName.of(login + "/" + repo.name()), repo))
                .flatMap(fork ->
                        liveAmong(context.repository().pullRequestsFrom(fork, branch), target, takesMerged).stream())
                .findFirst();
    }

    private static Optional<Destination> liveAmong(
            List<? extends PullRequestSummary> pulls, String target, boolean takesMerged) {
        return pulls.stream()
                .filter(pull -> pull.baseBranch().equals(target) && (pull.isOpen() || (takesMerged && pull.isMerged())))
                .findFirst()
                .map(Existing::new);
    }
}
