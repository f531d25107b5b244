package dev.bowsprit.plugins.cherrypick;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.ItemRef;
import dev.bowsprit.api.github.PullRequest;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Tries the picks that an open pull request is waiting for, and pushes nothing. */
final class ForecastTask {
    static final Task<Integer> TASK = Task.of("forecast", Integer.class, ForecastTask::run);

    private ForecastTask() {}

    static Effect start(ItemRef source) {
        return Effects.start(TASK, "forecast " + source, source.number());
    }

    static List<Effect> startIfWanted(Turn turn) {
        return waitingTargets(turn.memory()).isEmpty()
                ? List.of()
                : List.of(start(turn.item().ref()));
    }

    private static List<Effect> run(TaskContext context, int number) {
        var targets = waitingTargets(context.memoryOf(number));
        return targets.isEmpty()
                ? List.of()
                : PickTask.pullRequest(context, number)
                        .map(pr -> forecast(context, pr, targets))
                        .orElse(List.of());
    }

    private static List<Effect> forecast(TaskContext context, PullRequest pr, List<String> targets) {
        if (!pr.isOpen()) {
            return List.of(Effects.send(CherryPick.RECHECK, pr.ref(), "no longer open"));
        }
        return pr.baseTip().stream()
                .map(baseTip -> new Reports.Forecast(pr.head(), trials(context, pr, baseTip, targets)))
                .map(forecast -> Effects.send(Reports.FORECAST, pr.ref(), forecast))
                .toList();
    }

    private static Map<String, Trial> trials(
            TaskContext context, PullRequest pr, String baseTip, List<String> targets) {
        var trials = new TreeMap<String, Trial>();
        try (var clone = Workbench.open(context)) {
            var change = clone.proposed(pr.head(), baseTip);
            for (var target : targets) {
                clone.fetchBranch(context.actions().remote(), target).ifPresent(onto -> {
                    var pick = clone.pick(change, onto, Workbench.plainCommitter(context));
                    trials.put(target, new Attempt(pr.number(), target, change, onto, pick).trial(context, clone));
                });
            }
        }
        return trials;
    }

    private static List<String> waitingTargets(Memory memory) {
        return Ledger.rowsIn(memory).stream()
                .filter(row -> row.stage() == Stage.WAITING)
                .map(Backport::target)
                .toList();
    }
}
