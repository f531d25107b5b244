package dev.bowsprit.plugins.merge.trial;

import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.git.cache.PushOutcome;
import dev.bowsprit.git.cache.SharedCache;
import dev.bowsprit.git.merge.MergeSequence;
import dev.bowsprit.git.pick.Committer;
import java.util.List;
import java.util.Optional;

/** Builds trials with JGit, in the cache of repositories. */
public record CachedTrialGit(TaskContext context) implements TrialGit {
    @Override
    public List<Optional<String>> treesAfter(String base, List<Trial.Pull> pulls) {
        try (var clone = SharedCache.open(context)) {
            return clone.trials().treesAfter(base, changesOf(pulls));
        }
    }

    /**
     * No commit of a member is among the ancestors, and no text of one is in a message, so nothing can skip CI or close an
     * issue. The branch's id makes the commits new, so that they have no checks from an earlier run of the same tree.
     * The messages pass checks for conventional commits and for sign-offs, which would otherwise fail every trial.
     */
    @Override
    public String push(Trial.Run run, List<Trial.Member> members) {
        var remote = context.actions().remote();
        var name = context.bot().login().toString();
        var address = context.repository().commitAddress(context.bot());
        var committer = Committer.of(name, address);
        try (var clone = SharedCache.open(context)) {
            var commit = run.batch().base();
            var trees = clone.trials()
                    .treesAfter(
                            commit,
                            changesOf(members.stream().map(Trial.Member::pull).toList()));
            if (!trees.equals(
                    members.stream().map(member -> Optional.of(member.tree())).toList())) {
                throw new Refused(409, "the history of the base has changed");
            }
            for (var member : members) {
                var message = "chore: test pull request %d\n\nTrial %s of its head %s.\n\nSigned-off-by: %s <%s>\n"
                        .formatted(
                                member.pull().number(),
                                run.branch().substring(run.branch().lastIndexOf('/') + 1),
                                member.pull().head(),
                                name,
                                address);
                commit = clone.trials().commit(member.tree(), commit, message, committer, run.started());
            }
            var outcome = clone.push(remote, run.branch(), commit, Optional.empty());
            if (outcome instanceof PushOutcome.Done) {
                return commit;
            }
            throw new Refused(
                    403,
                    outcome instanceof PushOutcome.Rejected rejected
                            ? rejected.message()
                            : "its branch has other commits");
        }
    }

    private static List<MergeSequence.Change> changesOf(List<Trial.Pull> pulls) {
        return pulls.stream()
                .map(pull -> new MergeSequence.Change(pull.head(), pull.method()))
                .toList();
    }
}
