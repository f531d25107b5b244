package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.GitRemote;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.text.Markdown;
import dev.bowsprit.git.cache.Clone;
import dev.bowsprit.git.cache.GitCache;
import dev.bowsprit.git.cache.SharedCache;
import dev.bowsprit.git.pick.UnprovedRange;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The durable task that makes one backport. Tasks for the same source and target run one after another. */
public final class PickTask {
    /** The tip is where the target was when the request was checked */
    public record Job(int source, String target, Optional<SeenTip> tip) {}

    public record SeenTip(String commit, Instant time) {}

    /** For this long a tip is taken on trust, which spares asking the git server. */
    private static final Duration FRESH = Duration.ofSeconds(10);

    public static final Task<Job> TASK =
            Task.of("pick", Job.class, PickTask::run).onFailure(PickTask::giveUp);

    private PickTask() {}

    public static Effect start(ItemRef source, String target, Optional<SeenTip> tip) {
        return Effects.start(TASK, "pick " + source + " " + target, new Job(source.number(), target, tip));
    }

    private static List<Effect> run(TaskContext context, Job job) {
        var row = rowOf(context, job)
                .filter(it -> it.stage().wantsPick() || it.stage().isWithdrawn())
                .map(Backport::withoutWhatWasWithdrawn)
                .orElse(null);
        if (row == null) {
            return List.of();
        }
        try {
            return pick(context, job, row);
        } catch (PickFailure failure) {
            return failed(context, job, row, failure.reason + " " + failure.remedy, howToRetry(row));
        } catch (UnprovedRange unproved) {
            var reason = "Bowsprit cannot prove which commits %s landed: %s."
                    .formatted(
                            row.request().with().isEmpty() ? "this pull request" : "one of these pull requests",
                            unproved.getMessage());
            var advice = row.request().reverts()
                    ? "Undo them by hand with `git revert`."
                    : "Pick them by hand with `git cherry-pick -x`, and put the line %s in your pull request's description."
                            .formatted(Markdown.code(BackportFormat.marker(job.source())));
            return failed(context, job, row, reason, advice);
        } catch (RetryLater trouble) {
            if (!GitCache.isDiskFull(trouble)) {
                throw trouble;
            }
            reportFullDisk(context, job, row);
            throw new RetryLater("the disk that holds Bowsprit's git cache is full", trouble);
        }
    }

    private static List<Effect> pick(TaskContext context, Job job, Backport row) {
        var source = pullRequest(context, job.source())
                .orElseThrow(() -> new IllegalStateException("the pull request can no longer be read"));
        var fork =
                CherryPickSettings.of(context).prefersFork() ? context.actions().fork() : Optional.<GitRemote>empty();
        var upstream = context.actions().remote();
        var others = others(context, source.number(), row.request());
        try (var clone = SharedCache.open(context)) {
            var needed = Stream.concat(Stream.of(source), others.stream())
                    .flatMap(PullChange::commitsOf)
                    .toList();
            var onto = fetchTarget(
                    context, clone, job.tip().filter(tip -> row.pull().isEmpty()), job.target(), needed);
            if (onto.isEmpty()) {
                return noSuchBranch(context, source, row.request());
            }
            var committer = Signing.committer(context);
            boolean gitHubSigns = PushTarget.mustSignAsApp(context, job.target());
            var pushTarget = new PushTarget(context, clone, fork.orElse(upstream), onto.get(), committer, gitHubSigns);
            var run = new PickRun(new PickContext(context, source, others, row, pushTarget));
            return row.stage().isWithdrawn() ? run.tidyUp() : run.run();
        }
    }

    /** All that is missing comes in one fetch. If nothing is, and the tip is fresh, the git server is not asked. */
    private static Optional<String> fetchTarget(
            TaskContext context, Clone clone, Optional<SeenTip> seen, String target, List<String> needed) {
        var fresh = seen.filter(
                        tip -> context.attempt() == 1 && tip.time().plus(FRESH).isAfter(context.now()))
                .map(SeenTip::commit);
        fresh.ifPresent(tip ->
                clone.fetch(Stream.concat(Stream.of(tip), needed.stream()).toList()));
        return fresh.or(() -> clone.fetchBranch(context.actions().remote(), target, needed.toArray(String[]::new)));
    }

    static List<Effect> noSuchBranch(TaskContext context, PullRequest source, BackportRequest request) {
        var target = request.target();
        var reason = Phrases.noSuchBranch(context.repository(), target, source.baseBranch());
        var failure =
                new PickSignals.Failed(target, reason, "Ask again with a branch that exists.", Optional.of(request));
        return List.of(Effects.send(PickSignals.FAILED, source.ref(), failure));
    }

    /** The pull requests to pick together with the source. */
    static List<PullRequest> others(Context context, int source, BackportRequest request) {
        return request.with().stream()
                .filter(number -> number != source)
                .map(number -> pullRequest(context, number)
                        .orElseThrow(() -> new IllegalStateException("#" + number + " can no longer be read")))
                .toList();
    }

    /** Tells the requester once for each request, however often the pick is tried. */
    private static void reportFullDisk(TaskContext context, Job job, Backport row) {
        var key = "told of a full disk " + job.source() + " " + job.target();
        var asked = row.request().time();
        if (row.stage() == BackportStage.PICKING
                && !context.repositoryMemory().get(key, Instant.class).equals(Optional.of(asked))) {
            context.publish(Effects.send(PickSignals.DISK_FULL, sourceOf(context, job), job.target()));
            context.repositoryMemory().put(key, asked);
        }
    }

    private static List<Effect> giveUp(TaskContext context, Job job, String reason) {
        return rowOf(context, job)
                .map(row -> failed(context, job, row, "The cause: " + Markdown.plain(reason) + ".", howToRetry(row)))
                .orElse(List.of());
    }

    private static List<Effect> failed(TaskContext context, Job job, Backport row, String reason, String advice) {
        var failure = new PickSignals.Failed(job.target(), reason, advice, Optional.of(row.request()));
        return List.of(Effects.send(PickSignals.FAILED, sourceOf(context, job), failure));
    }

    private static ItemRef sourceOf(TaskContext context, Job job) {
        return context.repository().name().item(job.source());
    }

    private static String howToRetry(Backport row) {
        return "To try again, comment %s.".formatted(Phrases.command(row.request()));
    }

    public static Optional<PullRequest> pullRequest(Context context, int number) {
        return context.repository()
                .item(number)
                .filter(PullRequest.class::isInstance)
                .map(PullRequest.class::cast);
    }

    private static Optional<Backport> rowOf(TaskContext context, Job job) {
        return Backport.in(context.memoryOf(job.source()), job.target());
    }
}
