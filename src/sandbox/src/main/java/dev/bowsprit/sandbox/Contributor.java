package dev.bowsprit.sandbox;

import dev.bowsprit.sandbox.github.git.Commits;
import dev.bowsprit.sandbox.github.model.Project;
import dev.bowsprit.sandbox.github.model.PullTicket;
import dev.bowsprit.sandbox.github.model.Tickets;
import dev.bowsprit.sandbox.github.model.User;
import java.util.List;
import java.util.Optional;

/** What a person does with git on their own machine, up to the push. */
record Contributor(User user) {
    /** A change that conflicts with no other. */
    static Edits someChange(String seed) {
        return Edits.of("change-" + seed.substring(0, Math.min(7, seed.length())) + ".txt", seed + "\n");
    }

    PullTicket open(Project target, NewPull pull) {
        var number = String.valueOf(target.tickets().nextNumber());
        var source = pull.forked ? target.forkFor(user) : target;
        var course = new Tickets.Course(
                source, pull.branch.orElse("topic-" + number), pull.base.orElse(Project.DEFAULT_BRANCH));
        var existing = source.branches().tip(course.headBranch());
        var tip = existing.orElseGet(() -> target.branches().requireTip(course.baseBranch()));
        for (var edits : pull.commits.isEmpty() && existing.isEmpty() ? List.of(someChange(number)) : pull.commits) {
            tip = commit(source, tip, edits, pull.title);
        }
        source.branches().move(user, course.headBranch(), tip);
        return target.tickets().openPull(user, pull.title, pull.body, course, pull.draft);
    }

    String push(Project project, String branch, Edits edits) {
        var commit = commit(project, project.branches().requireTip(branch), edits, "Update " + branch);
        project.branches().move(user, branch, commit);
        return commit;
    }

    String push(PullTicket pull, Edits edits) {
        return push(pull.source(), pull.headBranch(), edits);
    }

    String startOver(PullTicket pull, Edits edits) {
        return moveHead(pull, commit(pull.source(), baseTip(pull), edits, pull.title()));
    }

    String squash(PullTicket pull) {
        var git = pull.source().git();
        var start = git.mergeBase(baseTip(pull), pull.head());
        return moveHead(
                pull, git.commits().squash(start, pull.head(), signed(pull.source(), pull.title() + ", squashed")));
    }

    String rebase(PullTicket pull) {
        var committer = user.identity(pull.source().hub().now());
        return moveHead(pull, pull.source().git().commits().rebase(baseTip(pull), pull.head(), committer));
    }

    String mergeBaseIn(PullTicket pull) {
        var signature = signed(pull.source(), "Merge branch '" + pull.baseBranch() + "' into " + pull.headBranch());
        return moveHead(pull, pull.source().git().commits().merge(pull.head(), baseTip(pull), signature));
    }

    private String commit(Project project, String parent, Edits edits, String subject) {
        return project.git()
                .commits()
                .edit(Optional.of(parent), edits.files(), signed(project, edits.messageOr(subject)));
    }

    private Commits.Signature signed(Project project, String message) {
        return user.signs(message, project.hub().now());
    }

    private String moveHead(PullTicket pull, String commit) {
        pull.source().branches().move(user, pull.headBranch(), commit);
        return commit;
    }

    private static String baseTip(PullTicket pull) {
        return pull.project().branches().requireTip(pull.baseBranch());
    }
}
