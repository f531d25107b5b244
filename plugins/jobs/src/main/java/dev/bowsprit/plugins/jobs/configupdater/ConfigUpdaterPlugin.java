package dev.bowsprit.plugins.jobs.configupdater;

import static dev.bowsprit.api.Effects.noticeShown;
import static dev.bowsprit.api.Effects.send;
import static dev.bowsprit.api.Effects.start;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ChangedFiles;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.git.cache.SharedCache;
import dev.bowsprit.plugins.jobs.cluster.ClusterCheck;
import dev.bowsprit.plugins.jobs.cluster.ClusterFlags;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Copies merged files into ConfigMaps. Each cluster has its own line of tasks, so that an outage holds up no other. */
public final class ConfigUpdaterPlugin implements Plugin {
    private static final Notice SUMMARY = Notice.named("config-updater");
    private static final Signal<Report> REPORTED = new Signal<>("reported", Report.class);
    private static final Task<ClusterUpdate.Input> UPDATE = Task.of(
                    "update", ClusterUpdate.Input.class, ConfigUpdaterPlugin::update)
            .onFailure((context, input, reason) ->
                    report(context, input, List.of(UpdateComment.failed(input.cluster(), reason))));

    record Report(String cluster, List<String> lines) {}

    record Reports(Map<String, List<String>> byCluster) {}

    @Override
    public PluginSpec spec() {
        return ClusterFlags.declareIn(SharedCache.declareIn(
                        PluginSpec.named("config-updater", "Copies merged files into Kubernetes ConfigMaps.")))
                .setting(ConfigMapRoutes.SETTING)
                .diagnoses(options -> ClusterCheck.of(
                        options, options.setting(ConfigMapRoutes.SETTING).namespaces(), List.of(ConfigMaps.RIGHTS)))
                .task(UPDATE)
                .on(Trigger.when(Event.Kind.MERGED), (turn, event) -> startUpdates(turn, turn.pullRequest()))
                .on(REPORTED, ConfigUpdaterPlugin::summarize);
    }

    private static List<Effect> startUpdates(Turn turn, PullRequest pr) {
        var branch = pr.baseBranch();
        if (!branch.equals(turn.repository().defaultBranch())) {
            return List.of();
        }
        var merge = pr.mergeCommit().orElseThrow(() -> new RetryLater("GitHub shows no merge commit yet"));
        return clustersConcerned(turn, pr.files())
                .distinct()
                .map(cluster -> new ClusterUpdate.Input(
                        pr.number(),
                        merge,
                        pr.head(),
                        Optional.of(pr.comparedBase()),
                        pr.commitCount(),
                        branch,
                        cluster))
                .map(input -> start(UPDATE, input.cluster(), input))
                .toList();
    }

    /** The task takes the list of files from git, which does not cut it short. */
    private static Stream<String> clustersConcerned(Turn turn, ChangedFiles files) {
        var routes = turn.setting(ConfigMapRoutes.SETTING);
        return files.isComplete()
                ? files.paths().stream()
                        .flatMap(path -> routes.of(turn.repository().name(), path))
                        .map(placement -> placement.destination().cluster())
                : routes.clusters();
    }

    private static List<Effect> update(TaskContext context, ClusterUpdate.Input input) {
        return report(context, input, new ClusterUpdate(context, input).run());
    }

    private static List<Effect> report(TaskContext context, ClusterUpdate.Input input, List<String> lines) {
        var item = context.repository().name().item(input.number());
        return lines.isEmpty() ? List.of() : List.of(send(REPORTED, item, new Report(input.cluster(), lines)));
    }

    private static List<Effect> summarize(Turn turn, Report report) {
        var all = new HashMap<>(turn.memory()
                .get("reports", Reports.class)
                .map(Reports::byCluster)
                .orElse(Map.of()));
        all.put(report.cluster(), report.lines());
        turn.memory().put("reports", new Reports(all));
        return List.of(noticeShown(
                SUMMARY,
                UpdateComment.comment(
                        all.values().stream().flatMap(List::stream).toList())));
    }
}
