package dev.bowsprit.plugins.review.pickapproval;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.config.Key;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.github.Check;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.text.Markdown;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An entry of Prow's {@code cherry_pick_approved} list. */
record PickApprovers(
        Source source,
        String org,
        String repo,
        @Key("") ReleaseBranches branches,
        List<Login> approvers,
        boolean allowMissingLgtmLabel,
        boolean allowMissingApprovedLabel) {
    static final Setting<List<PickApprovers>> SETTING = Setting.globalList("cherry_pick_approved", PickApprovers.class);

    static final Label LGTM = Label.of("lgtm");
    static final Label APPROVED = Label.of("approved");
    static final List<Label> BLOCKERS = Stream.of(
                    "bugzilla/invalid-bug",
                    "cncf-cla: no",
                    "do-not-merge/blocked-paths",
                    "do-not-merge/contains-merge-commits",
                    "do-not-merge/hold",
                    "do-not-merge/invalid-owners-file",
                    "do-not-merge/release-note-label-needed",
                    "do-not-merge/work-in-progress",
                    "needs-ok-to-test",
                    "needs-rebase")
            .map(Label::of)
            .toList();

    PickApprovers {
        if (org.isEmpty() || repo.isEmpty() || repo.contains("/")) {
            source.warn("this entry applies to no repository; give it an org, and the bare name of a repo");
        }
    }

    /** The last entry for the repository. */
    static Optional<PickApprovers> of(Context context) {
        var name = context.repository().name();
        return context.setting(SETTING).stream()
                .filter(entry -> entry.org.equalsIgnoreCase(name.owner()) && entry.repo.equalsIgnoreCase(name.name()))
                .reduce((earlier, later) -> later);
    }

    /** What stands between an approval and the label, as Markdown. */
    List<String> obstacles(PullRequest pr) {
        var missing = Stream.of(LGTM, APPROVED)
                .filter(label -> !pr.has(label))
                .filter(label -> !(label.equals(LGTM) ? allowMissingLgtmLabel : allowMissingApprovedLabel))
                .map(label -> "the label `" + label + "` is missing");
        var blocking = BLOCKERS.stream().filter(pr::has).map(label -> "it has the label `" + label + "`");
        var failing = pr.checks().stream()
                .map(Check::status)
                .filter(status -> status.state() == Status.State.FAILURE || status.state() == Status.State.ERROR)
                .map(status -> "the check " + Markdown.code(status.context()) + " has failed")
                .sorted();
        return Stream.of(missing, blocking, failing).flatMap(some -> some).toList();
    }
}
