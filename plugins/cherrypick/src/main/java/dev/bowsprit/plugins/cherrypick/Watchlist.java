package dev.bowsprit.plugins.cherrypick;

import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.RepoName;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The repository's unfinished backports, for news that does not arrive in their source's own lane. */
final class Watchlist {
    /** After this long, a conflict is taken to be nobody's concern, and is no longer retried unprompted. */
    private static final Duration PATIENCE = Duration.ofDays(30);

    /** Repeats itself only while something is awaited. A sweep would cost requests in every repository, always. */
    static final Task<RepoName> PATROL = Task.of("patrol", RepoName.class, (context, repo) -> patrol(context));

    private static final String ENTRY = "unfinished/";

    /** @param since when the row last changed its stage */
    record Entry(int source, String target, Stage stage, Optional<Integer> pull, Instant since) {
        /** The pull request whose merging or closing is awaited. */
        Optional<Integer> awaited() {
            return stage == Stage.WAITING ? Optional.of(source) : pull.filter(number -> stage.hasOpenPull());
        }

        boolean isOld(Instant now) {
            return since.plus(PATIENCE).isBefore(now);
        }
    }

    private Watchlist() {}

    static void update(Turn turn, Backport row) {
        var stage = row.stage();
        if (!stage.isUnfinished()) {
            remove(turn, row.target());
            return;
        }
        int source = turn.item().number();
        var key = key(source, row.target());
        var since = turn.repositoryMemory()
                .get(key, Entry.class)
                .filter(entry -> entry.stage() == stage)
                .map(Entry::since)
                .orElseGet(turn::now);
        turn.repositoryMemory().put(key, new Entry(source, row.target(), stage, row.pull(), since));
    }

    static void remove(Turn turn, String target) {
        turn.repositoryMemory().remove(key(turn.item().number(), target));
    }

    /**
     * A prerequisite can land as a backport, by hand or in a direct push, so any move of the target is reason to try
     * again. That includes picks under way, which may have fetched the target just before it moved.
     */
    static List<Effect> branchMoved(Context context, String branch) {
        var effects = new ArrayList<Effect>();
        for (var entry : entries(context)) {
            if (!entry.target().equals(branch) || entry.isOld(context.now())) {
                continue;
            }
            var source = context.repository().name().item(entry.source());
            if (entry.stage() == Stage.WAITING) {
                effects.add(ForecastTask.start(source));
            } else if (entry.stage().wantsPick() && Options.of(context).retriesConflicts()) {
                effects.add(PickTask.start(source, branch).because("the target branch has moved"));
            }
        }
        return effects;
    }

    /** However many ask for it, a repository has one patrol waiting. */
    static List<Effect> nextPatrol(Context context) {
        var repo = context.repository().name();
        return Options.of(context).patrolPeriod().stream()
                .map(period -> Effects.startAfter(period, PATROL, "patrol " + repo, repo))
                .toList();
    }

    /** Finds merges and closings whose webhooks never came. */
    private static List<Effect> patrol(TaskContext context) {
        forgetOldConflicts(context);
        var awaited = entries(context).stream()
                .flatMap(entry -> entry.awaited().stream())
                .collect(Collectors.toCollection(TreeSet::new));
        if (awaited.isEmpty()) {
            return List.of();
        }
        context.repository().openPullRequests().forEach(open -> awaited.remove(open.number()));
        var rechecks = awaited.stream()
                .map(context.repository().name()::item)
                .map(item -> Effects.send(CherryPick.RECHECK, item, "no longer open"));
        return Stream.concat(rechecks, nextPatrol(context).stream()).toList();
    }

    private static void forgetOldConflicts(Context context) {
        entries(context).stream()
                .filter(entry -> entry.stage() == Stage.CONFLICT && entry.isOld(context.now()))
                .forEach(entry -> context.repositoryMemory().remove(key(entry.source(), entry.target())));
    }

    private static Collection<Entry> entries(Context context) {
        return context.repositoryMemory().list(ENTRY, Entry.class).values();
    }

    private static String key(int source, String target) {
        return ENTRY + source + "/" + target;
    }
}
