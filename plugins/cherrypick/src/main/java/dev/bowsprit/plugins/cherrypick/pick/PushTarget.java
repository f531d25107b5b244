package dev.bowsprit.plugins.cherrypick.pick;

import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.GitRemote;
import dev.bowsprit.api.github.Proposal;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.cache.PushOutcome;
import dev.bowsprit.git.pick.Committer;
import java.util.Optional;

/**
 * The repository that holds backport branches, and how commits get there. What GitHub refuses is a {@link PickFailure}.
 *
 * @param onto the tip of the target branch
 * @param gitHubSigns whether GitHub has to make the commits again, which is the only way for an App to get signed ones
 */
record PushTarget(
        TaskContext context, Clone git, GitRemote remote, String onto, Committer committer, boolean gitHubSigns) {
    /** A server that refuses the question, or fails it on a retry too, gets an unsigned backport rather than none. */
    static boolean mustSignAsApp(TaskContext context, String target) {
        try {
            return context.bot().login().isApp() && context.repository().requiresSignatures(target);
        } catch (Refused | RetryLater e) {
            if (e instanceof RetryLater && context.attempt() == 1) {
                throw e;
            }
            context.note("cannot tell whether " + target + " requires signatures: " + e.getMessage());
            return false;
        }
    }

    Optional<String> tipOf(String branch) {
        return git.fetchBranch(remote, branch);
    }

    boolean hasCommitsOfOthers(String tip) {
        return git.hasCommitsOfOthers(tip, onto, committer);
    }

    /** Returns the branch's new tip, which is not {@code commit} if GitHub signs. */
    String push(String branch, String commit, Optional<String> lease) {
        var tip = gitHubSigns ? signed(branch + "-unsigned", commit) : commit;
        move(branch, tip, lease);
        return tip;
    }

    /** A branch that has moved on from {@code tip} stays. */
    void delete(String branch, String tip) {
        git.deleteBranch(remote, branch, tip);
    }

    int open(Proposal proposal) {
        try {
            return context.actions().openPullRequest(proposal);
        } catch (Refused refusal) {
            var message = String.valueOf(refusal.getMessage());
            if (message.contains("already exists")) {
                throw new RetryLater("the backport is open, but GitHub does not list it yet", refusal);
            }
            throw new PickFailure(
                    "GitHub refused the pull request: %s.".formatted(code(message)),
                    "Check that Bowsprit may open such pull requests here.");
        }
    }

    /**
     * GitHub needs the trees first. They go to a temporary branch, so that no pull request shows unsigned commits.
     * GitHub names the App as the author of its copies, so each original author is credited as a co-author.
     */
    private String signed(String temporary, String tip) {
        var leftover = tipOf(temporary);
        if (leftover.filter(this::hasCommitsOfOthers).isPresent()) {
            throw new PickFailure("The branch %s holds people's commits.".formatted(code(temporary)), "Rename it.");
        }
        move(temporary, tip, leftover);
        try {
            var signed = onto;
            for (var commit : git.withAuthorsCredited(onto, tip)) {
                signed = context.actions()
                        .createSignedCommit(commit.tree(), signed, commit.message())
                        .orElseThrow(() -> new PickFailure(
                                "The branch requires signed commits, and this GitHub server does not sign those of Apps.",
                                "Its administrator can turn on web commit signing."));
            }
            if (!git.treeOf(signed).equals(git.treeOf(tip))) {
                throw new IllegalStateException("GitHub signed other files than were picked");
            }
            return signed;
        } finally {
            delete(temporary, tip);
        }
    }

    /** If somebody has pushed since the lease was taken, the whole task starts over and sees their commit. */
    private void move(String branch, String commit, Optional<String> lease) {
        var outcome = git.push(remote, branch, commit, lease);
        if (outcome instanceof PushOutcome.Stale) {
            throw new RetryLater("the backport's branch is not where it was thought to be");
        }
        if (outcome instanceof PushOutcome.Rejected rejected) {
            throw new PickFailure(
                    "GitHub refused the push: %s.".formatted(code(rejected.message())), remedy(rejected.reason()));
        }
    }

    private String remedy(PushOutcome.Reason reason) {
        var repo = code(remote.name().toString());
        return switch (reason) {
            case WORKFLOW_FILES ->
                "To push workflow files, Bowsprit's App needs the Workflows permission, or its token the `workflow` scope.";
            case SIGNATURES ->
                "Exempt `cherry-pick-*` branches from that rule, since GitHub signs an App's commits only after their files are pushed. With a token, `git_signing_key_path` will do too.";
            case PROTECTION ->
                "Let Bowsprit push `cherry-pick-*` branches in the protection rules and rulesets of " + repo + ".";
            case PERMISSION -> "Give Bowsprit write access to the contents of " + repo + ".";
            case OTHER -> "An administrator of " + repo + " may have to allow it.";
        };
    }
}
