package dev.bowsprit.core.context;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.github.Account;
import dev.bowsprit.api.github.Actions;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.api.spi.Write;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.config.CoreSettings;
import dev.bowsprit.core.store.StoredMemory;
import dev.bowsprit.core.work.Attempt;
import dev.bowsprit.core.work.Services;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One repository for the length of one turn or task, under one state of the configuration. */
public final class RepoContext {
    private final PluginResources resources;
    private final Attempt attempt;
    private final Services services;
    private final RepoName name;
    private final Configuration configuration;
    private final Repository repository;
    private final List<PluginSpec> plugins;

    public RepoContext(PluginResources resources, Attempt attempt) {
        this(
                resources,
                attempt,
                resources.services().configuration().get(),
                resources
                        .services()
                        .github()
                        .repository(attempt.order().repo(), attempt.order().urgency()));
    }

    private RepoContext(
            PluginResources resources, Attempt attempt, Configuration configuration, Repository repository) {
        this.resources = resources;
        this.attempt = attempt;
        this.services = resources.services();
        this.name = attempt.order().repo();
        this.configuration = configuration;
        this.repository = repository;
        this.plugins = name.equals(StoredMemory.NO_REPOSITORY)
                ? services.plugins()
                : services.pluginsNamed(configuration.pluginsFor(name));
    }

    /** The same repository and configuration, for {@link Attempt#forRehearsal}. */
    public RepoContext forRehearsal() {
        return new RepoContext(resources, attempt.forRehearsal(), configuration, repository);
    }

    public Instant now() {
        return services.now();
    }

    public Attempt attempt() {
        return attempt;
    }

    public RepoName name() {
        return name;
    }

    public Configuration configuration() {
        return configuration;
    }

    public Repository repository() {
        return repository;
    }

    /** The plugins that are on here. For work that belongs to no repository, all. */
    public List<PluginSpec> plugins() {
        return plugins;
    }

    /** Whether the work has waited through a restart, during which webhooks were lost. */
    public boolean wasQueuedBeforeStart() {
        return attempt.work().id() <= resources.lastQueuedBeforeStart();
    }

    public Login bot() {
        return account().login();
    }

    public boolean isBot(Login login) {
        return login.equals(bot())
                || configuration.get(CoreSettings.PREVIOUS_LOGINS, name).contains(login);
    }

    public boolean isTrusted(Login login) {
        return isBot(login) || configuration.get(CoreSettings.TRUST, name).covers(login, repository);
    }

    public StoredMemory memory(PluginSpec plugin, int number, StoredMemory.Mode mode) {
        return new StoredMemory(services.database(), plugin.name(), name, number, mode, attempt::fence);
    }

    public FollowUps followUps(PluginSpec plugin) {
        return new FollowUps(services, name, plugin, attempt.order().background());
    }

    Account account() {
        return services.github().self();
    }

    /** Another repository, if Bowsprit can see it. */
    public Optional<Repository> visibleRepository(RepoName other) {
        try {
            var found = services.github().repository(other, attempt.order().urgency());
            found.defaultBranch();
            return Optional.of(found);
        } catch (Refused unseen) {
            return Optional.empty();
        }
    }

    Actions actions(Consumer<Write> beforeWrite) {
        return new RecordedActions(
                services.github().actions(name, attempt.order().urgency()), beforeWrite, services.dryRun());
    }

    Environment environmentOf(PluginSpec plugin) {
        return resources.environmentOf(plugin);
    }

    /** Whether the settings here let a plugin answer the commands of this name. */
    public boolean answers(PluginSpec plugin, String commandName) {
        return plugin.declared(Declaration.OptionalCommand.class).stream()
                .allMatch(command -> !command.name().equals(commandName) || isOn(command.feature()));
    }

    private <T> boolean isOn(Feature<T> feature) {
        return feature.isOn().test(configuration.get(feature.setting(), name));
    }
}
