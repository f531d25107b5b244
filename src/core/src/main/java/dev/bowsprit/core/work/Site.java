package dev.bowsprit.core.work;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.api.spi.GitHub;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.config.CoreSettings;
import dev.bowsprit.core.store.StoredMemory;
import java.util.List;

/** One repository for the length of one turn or task, under one state of the configuration. */
public final class Site {
    private final Services services;
    private final RepoName name;
    private final Configuration configuration;
    private final Repository repository;
    private final List<PluginSpec> plugins;

    public Site(Services services, RepoName name, GitHub.Urgency urgency) {
        this.services = services;
        this.name = name;
        this.configuration = services.configuration().get();
        this.repository = services.github().repository(name, urgency);
        var enabled = configuration.pluginsFor(name);
        this.plugins = services.plugins().stream()
                .filter(plugin -> enabled.contains(plugin.name()))
                .toList();
    }

    public Services services() {
        return services;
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

    /** The plugins that are on here. */
    public List<PluginSpec> plugins() {
        return plugins;
    }

    public Login bot() {
        return services.github().self().login();
    }

    public boolean isBot(Login login) {
        return login.equals(bot())
                || configuration.get(CoreSettings.PREVIOUS_LOGINS, name).contains(login);
    }

    boolean isTrusted(Login login) {
        var trust = configuration.get(CoreSettings.TRUST, name);
        return isBot(login)
                || trust.trustedApps().stream().anyMatch(app -> login.key().equalsIgnoreCase(app + "[bot]"))
                || repository.isMember(login)
                || (!trust.onlyOrgMembers() && repository.isCollaborator(login))
                || trust.trustedOrg()
                        .filter(org -> !org.isBlank() && repository.isMemberOf(org, login))
                        .isPresent();
    }

    public StoredMemory memory(PluginSpec plugin, int number, StoredMemory.Mode mode) {
        return new StoredMemory(services.database(), plugin.name(), name, number, mode);
    }
}
