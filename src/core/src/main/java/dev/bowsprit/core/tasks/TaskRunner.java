package dev.bowsprit.core.tasks;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.context.PluginResources;
import dev.bowsprit.core.context.RepoContext;
import dev.bowsprit.core.context.ReservedBranches;
import dev.bowsprit.core.context.RunningTask;
import dev.bowsprit.core.store.StoredJson;
import dev.bowsprit.core.store.queue.Cause;
import dev.bowsprit.core.store.queue.Lane;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.PeriodicWork;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the work of plugins that has no item. That of a plugin which has since been turned off is dropped, unless a task says otherwise. */
public record TaskRunner(PluginResources resources) {
    private static final Logger LOG = LoggerFactory.getLogger(TaskRunner.class);

    public void run(Attempt attempt, Cause.Run run) {
        var repo = new RepoContext(resources, attempt);
        var owners = resources.services().plugins().stream()
                .filter(plugin -> attempt.awaits(plugin.name()))
                .filter(plugin -> repo.plugins().contains(plugin) || runsIfOff(plugin, run.task(), repo))
                .toList();
        for (var plugin : owners) {
            Task<?> task = named(plugin.declared(Task.class), Task::name, run.task());
            runTask(task, run.json(), new RunningTask(repo, plugin), plugin.name(), attempt);
        }
    }

    public void visit(Attempt attempt, Cause.Visit visit) {
        forEachPlugin(attempt, (plugin, context) -> {
            Declaration.Sweep<?> sweep =
                    named(plugin.declared(Declaration.Sweep.class), Declaration.Sweep::name, visit.sweep());
            context.runAndStore(sweep.body());
        });
    }

    public void pushed(Attempt attempt, Event push) {
        if (push.kind() == Event.Kind.BRANCH_PUSHED
                && new ReservedBranches(new RepoContext(resources, attempt))
                        .takePush(push.branch().orElseThrow())) {
            return;
        }
        forEachPlugin(
                attempt,
                (plugin, context) ->
                        context.runAndStore(task -> plugin.declared(Declaration.PushReaction.class).stream()
                                .flatMap(reaction -> reaction.body().apply(task, push).stream())
                                .toList()));
    }

    public void deleted(Attempt attempt, Event deletion) {
        forEachPlugin(
                attempt,
                (plugin, context) -> plugin.declared(Declaration.DeletionReaction.class)
                        .forEach(reaction ->
                                context.runAndStore(task -> reaction.body().apply(task, deletion))));
    }

    public void checked(Attempt attempt, Event check) {
        forEachPlugin(
                attempt,
                (plugin, context) -> plugin.declared(Declaration.CheckReaction.class)
                        .forEach(reaction ->
                                context.runAndStore(task -> reaction.body().apply(task, check))));
    }

    public void announce(Attempt attempt, Cause.Announcement announcement) {
        forEachPlugin(attempt, (plugin, context) -> {
            Declaration.Listener<?> listener = named(
                    plugin.declared(Declaration.Listener.class),
                    declared -> declared.topic().name(),
                    announcement.topic());
            tell(listener, announcement.json(), context);
        });
    }

    private void forEachPlugin(Attempt attempt, BiConsumer<PluginSpec, RunningTask> part) {
        var repo = new RepoContext(resources, attempt);
        for (var plugin : awaited(repo)) {
            attempt.run(plugin.name(), () -> part.accept(plugin, new RunningTask(repo, plugin)));
        }
    }

    private static boolean runsIfOff(PluginSpec plugin, String taskName, RepoContext repo) {
        return repo.configuration().serves(repo.name())
                && plugin.declared(Task.class).stream()
                        .anyMatch(task -> task.name().equals(taskName) && task.runsIfOff());
    }

    private static List<PluginSpec> awaited(RepoContext repo) {
        return repo.plugins().stream()
                .filter(plugin -> repo.attempt().awaits(plugin.name()))
                .toList();
    }

    private static <T> void tell(Declaration.Listener<T> listener, String json, RunningTask context) {
        context.runAndStore(running -> listener.body()
                .apply(running, StoredJson.read(json, listener.topic().type())));
    }

    private static <I> void runTask(Task<I> task, String json, RunningTask context, String plugin, Attempt attempt) {
        var input = StoredJson.read(json, task.inputType());
        attempt.run(plugin, () -> context.runAndStore(running -> task.body().apply(running, input)));
        var failure = attempt.failures().get(plugin);
        if (failure != null && failure.isFinal()) {
            try {
                context.runAndStore(running -> task.failure().report(running, input, failure.publicReason()));
            } catch (RuntimeException e) {
                LOG.error("{} could not report the failure of its task {}", plugin, task.name(), e);
            }
        }
    }

    private static <D> D named(List<D> declarations, Function<D, String> nameOf, String name) {
        return declarations.stream()
                .filter(declaration -> nameOf.apply(declaration).equals(name))
                .findFirst()
                .orElseThrow(() -> new IllegalStateException("the plugin no longer declares " + name));
    }

    /** Plugins' timers, as periodic work. Unlike the rest, they run whether or not their plugin is on. */
    public List<PeriodicWork> timers() {
        return resources.services().plugins().stream()
                .flatMap(plugin -> plugin.declared(Declaration.Timer.class).stream()
                        .map(timer -> new PeriodicWork(
                                new Lane("timers", "timer:" + plugin.name() + ":" + timer.name()),
                                timer.period(),
                                () -> runTimer(plugin, timer))))
                .toList();
    }

    private void runTimer(PluginSpec plugin, Declaration.Timer timer) {
        try {
            timer.body().accept(resources.environmentOf(plugin));
        } catch (RetryLater e) {
            LOG.warn("The timer {} of {} failed: {}", timer.name(), plugin.name(), e.getMessage());
        } catch (RuntimeException e) {
            LOG.error("The timer {} of {} failed", timer.name(), plugin.name(), e);
        }
    }
}
