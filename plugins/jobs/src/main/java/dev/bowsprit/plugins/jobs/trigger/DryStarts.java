package dev.bowsprit.plugins.jobs.trigger;

import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Check;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.shadow.Compared;
import dev.bowsprit.plugins.jobs.catalog.PullJob;
import dev.bowsprit.plugins.jobs.ci.JobSelection;
import dev.bowsprit.plugins.jobs.ci.Jobs;
import dev.bowsprit.plugins.jobs.runs.HeadResults;
import dev.bowsprit.plugins.jobs.runs.StoredRun;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Compares the jobs that a dry run would have started on a head with those whose status Prow has set. */
record DryStarts(Turn turn, Jobs jobs, PullRequest pr, HeadResults results, Instant since) {
    /** How Prow's statuses begin that no run is behind. */
    private static final List<String> WITHOUT_RUN = List.of("Skipped", "Overridden by", "Context retired");

    static List<Compared> compare(Turn turn, Instant since) {
        var jobs = Jobs.forPullRequests(turn).orElse(null);
        if (jobs == null || !(turn.item() instanceof PullRequest pr)) {
            return List.of();
        }
        var starts = new DryStarts(turn, jobs, pr, JobSelection.of(jobs, pr).results(), since);
        return jobs.of(pr).jobs().stream()
                .filter(PullJob::isReported)
                .flatMap(job -> starts.compare(job).stream())
                .toList();
    }

    /** Prow takes {@code /ok-to-test} from anyone once the pull request is trusted. */
    static boolean followsAStrangersOk(Turn turn, Compared found) {
        return found.kind() == Compared.Kind.JOB
                && found.theirs()
                && PullTrust.isTrusted(turn)
                && turn.item().posts().stream()
                        .filter(post -> turn.commandsIn(post.body()).stream()
                                .anyMatch(line -> line.name().equals("ok-to-test")))
                        .anyMatch(post ->
                                !turn.isTrusted(post.author()) && turn.coverageOf(post) != Turn.Coverage.EARLIER_CODE);
    }

    private Optional<Compared> compare(PullJob job) {
        var status = results.status(job.context())
                .filter(check -> check.creator().filter(turn::isBot).isPresent());
        var run = results.run(job.context());
        var ran = status.filter(
                check -> WITHOUT_RUN.stream().noneMatch(check.status().description()::startsWith));
        if (run.filter(StoredRun::isWithheld).isPresent()) {
            var asked = askedAt(run.get());
            boolean theirs =
                    status.filter(check -> !check.time().isBefore(asked)).isPresent();
            return Optional.of(of(
                    job, true, theirs, "it would have started for: " + run.get().cause()));
        }
        if (run.isPresent() || ran.filter(this::isOfThisDryRun).isEmpty()) {
            return Optional.empty();
        }
        var compared = of(job, false, true, whyNot(job));
        return Optional.of(job.isOurs() ? compared : compared.asExplainedIn(Compared.Section.JOBS));
    }

    /** Anyone may see the name, and only administrators the reason. */
    private static Compared of(PullJob job, boolean ours, boolean theirs, String reason) {
        return job.definition().job().hidden()
                ? Compared.of(Compared.Kind.JOB, "a hidden job", ours, theirs, job.name() + ": " + reason)
                : Compared.of(Compared.Kind.JOB, job.name(), ours, theirs, reason);
    }

    /** A status from before a command is no answer to it. */
    private Instant askedAt(StoredRun run) {
        return pr.posts().stream()
                .filter(post -> Jobs.causeOf(post).equals(run.cause()))
                .map(Post::time)
                .findFirst()
                .orElse(Instant.MIN);
    }

    /** On a head that is older than the dry run, a result may be that of a job which started before it too. */
    private boolean isOfThisDryRun(Check check) {
        return !check.time().isBefore(since)
                && (check.status().state() == Status.State.PENDING
                        || !pr.description().time().isBefore(since)
                        || turn.coverageAt(since) == Turn.Coverage.EARLIER_CODE);
    }

    private String whyNot(PullJob job) {
        if (!job.isOurs()) {
            return "the job is left to " + job.definition().job().agent();
        }
        if (!jobs.hasRunner()) {
            return "no job runner is turned on; give the dry run --job-runner";
        }
        if (!PullTrust.isTrusted(turn)) {
            return "the pull request is not trusted";
        }
        return pr.isDraft()
                ? "jobs do not start on a draft"
                : "no command asked for the job, and it was not due on this head";
    }
}
