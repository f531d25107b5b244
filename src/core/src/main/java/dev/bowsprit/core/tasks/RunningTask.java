package dev.bowsprit.core.tasks;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Resource;
import dev.bowsprit.api.TaskContext;
import dev.bowsprit.api.github.Actions;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.store.StoredMemory;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.FollowUps;
import dev.bowsprit.core.work.Site;
import dev.bowsprit.core.work.SiteContext;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** What one run of a task or a sweep is given. */
final class RunningTask extends SiteContext implements TaskContext {
    private final Site site;
    private final PluginSpec plugin;
    private final Attempt attempt;
    private final Resources resources;
    private final GitHub.Urgency urgency;

    RunningTask(Site site, PluginSpec plugin, Attempt attempt, Resources resources, GitHub.Urgency urgency) {
        super(site, site.memory(plugin, 0, StoredMemory.Mode.IMMEDIATE));
        this.site = site;
        this.plugin = plugin;
        this.attempt = attempt;
        this.resources = resources;
        this.urgency = urgency;
    }

    @Override
    public Actions actions() {
        var services = site.services();
        return new RecordedActions(services.github().actions(site.name(), urgency), this::note, services.dryRun());
    }

    @Override
    public Optional<Repository> repository(RepoName name) {
        try {
            var repository = site.services().github().repository(name, urgency);
            repository.defaultBranch();
            return Optional.of(repository);
        } catch (Refused unseen) {
            return Optional.empty();
        }
    }

    @Override
    public Memory memoryOf(int number) {
        return site.memory(plugin, number, StoredMemory.Mode.READ_ONLY);
    }

    @Override
    public <T> T use(Resource<T> resource) {
        return resources.use(plugin, resource);
    }

    @Override
    public void publish(Effect... effects) {
        site.services().database().write(followUps(List.of(effects))::save);
    }

    @Override
    public void note(String line) {
        attempt.journal().wrote(plugin.name(), line);
    }

    @Override
    public int attempt() {
        return attempt.work().attempts() + 1;
    }

    /** Runs the body, and has what it returns stored with the outcome. */
    void conclude(Function<TaskContext, List<Effect>> body) {
        try {
            attempt.onCommit(followUps(body.apply(this))::save);
        } catch (DryRunEnd end) {
            attempt.journal().decided(plugin.name(), String.valueOf(end.getMessage()));
        }
    }

    private FollowUps followUps(List<Effect> effects) {
        return new FollowUps(site, plugin).addAll(effects, attempt.journal());
    }
}
