package dev.bowsprit.core.tasks;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Task;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.store.Cause;
import dev.bowsprit.core.store.Json;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Services;
import dev.bowsprit.core.work.Site;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs tasks, sweeps and reactions to branches. The work of a plugin that has since been turned off is dropped. */
public final class TaskRunner {
    private static final Logger LOG = LoggerFactory.getLogger(TaskRunner.class);

    private final Services services;
    private final Resources resources;

    public TaskRunner(Services services, Resources resources) {
        this.services = services;
        this.resources = resources;
    }

    public void run(Attempt attempt, Cause.Run run) {
        forEachPlugin(attempt, GitHub.Urgency.INTERACTIVE, (plugin, context) -> {
            Task<?> task = named(plugin.declared(Task.class), Task::name, run.task());
            runTask(task, run.json(), context, plugin.name(), attempt);
        });
    }

    public void visit(Attempt attempt, Cause.Visit visit) {
        forEachPlugin(attempt, GitHub.Urgency.BACKGROUND, (plugin, context) -> {
            Declaration.Sweep<?> sweep =
                    named(plugin.declared(Declaration.Sweep.class), Declaration.Sweep::name, visit.sweep());
            context.conclude(sweep.body());
        });
    }

    public void branchesPushed(Attempt attempt, Cause.Events pushes) {
        var branches = pushes.events().stream()
                .flatMap(event -> event.branch().stream())
                .toList();
        forEachPlugin(
                attempt,
                GitHub.Urgency.INTERACTIVE,
                (plugin, context) -> context.conclude(task -> plugin.declared(Declaration.BranchReaction.class).stream()
                        .flatMap(reaction ->
                                branches.stream().map(branch -> reaction.body().apply(task, branch)))
                        .flatMap(List::stream)
                        .toList()));
    }

    private void forEachPlugin(Attempt attempt, GitHub.Urgency urgency, BiConsumer<PluginSpec, RunningTask> part) {
        var site = new Site(services, attempt.order().repo(), urgency);
        for (var plugin : site.plugins()) {
            if (attempt.awaits(plugin.name())) {
                attempt.run(
                        plugin.name(),
                        () -> part.accept(plugin, new RunningTask(site, plugin, attempt, resources, urgency)));
            }
        }
    }

    private static <I> void runTask(Task<I> task, String json, RunningTask context, String plugin, Attempt attempt) {
        var input = Json.read(json, task.inputType());
        attempt.run(plugin, () -> context.conclude(running -> task.body().apply(running, input)));
        var failure = attempt.failures().get(plugin);
        if (failure != null && failure.isFinal()) {
            try {
                context.conclude(running -> task.failure().report(running, input, failure.publicReason()));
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
}
