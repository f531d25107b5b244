package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.history.Fingerprint;
import dev.bowsprit.git.pick.Changeset;
import dev.bowsprit.git.pick.MergedPull;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A pull request, and the change that is picked for it. */
public record PullChange(PullRequest pull, Changeset change) {
    static PullChange landed(Context context, Clone clone, PullRequest pull) {
        var merge = mergeOf(pull).orElseThrow(() -> new RetryLater("GitHub shows no merge commit yet"));
        return new PullChange(pull, landed(context, clone, pull.number(), merge));
    }

    public static Changeset landed(Context context, Clone clone, int number, MergedPull merge) {
        return clone.landed(
                merge,
                commits -> context.repository().mergedPullRequestsOf(commits).entrySet().stream()
                        .filter(landed -> landed.getValue().number() != number)
                        .map(Map.Entry::getKey)
                        .collect(Collectors.toSet()));
    }

    public static Optional<MergedPull> mergeOf(PullRequest pull) {
        return pull.mergeCommit()
                .map(commit -> new MergedPull(commit, pull.head(), pull.comparedBase(), pull.commitCount()));
    }

    /** The commits that a pick of this pull request starts from, with the base branch on which it may be reverted. */
    static Stream<String> commitsOf(PullRequest pull) {
        return Stream.of(pull.mergeCommit(), Optional.of(pull.head()), pull.baseTip())
                .flatMap(Optional::stream);
    }

    Fingerprint fingerprint(Clone clone) {
        return clone.search()
                .fingerprint(change, mergeOf(pull).map(MergedPull::aliases).orElse(List.of()));
    }

    /** The commit that has undone it, or a part of it, where it landed. */
    Optional<String> revert(Clone clone) {
        var commits = Stream.concat(Stream.of(change.tip()), change.commits().stream())
                .toList();
        return pull.baseTip()
                .flatMap(tip -> clone.search()
                        .between(
                                change.tip(),
                                tip,
                                history -> commits.stream()
                                        .flatMap(commit -> history.revertOf(commit).stream())
                                        .findFirst()));
    }
}
