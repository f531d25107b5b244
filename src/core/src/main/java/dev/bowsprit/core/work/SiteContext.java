package dev.bowsprit.core.work;

import dev.bowsprit.api.CommandLine;
import dev.bowsprit.api.Context;
import dev.bowsprit.api.Memory;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Account;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Repository;
import dev.bowsprit.core.commands.CommandParser;
import java.time.Instant;
import java.util.List;

/** A {@link Site} as one plugin sees it. */
public class SiteContext implements Context {
    private final Site site;
    private final Memory repositoryMemory;

    public SiteContext(Site site, Memory repositoryMemory) {
        this.site = site;
        this.repositoryMemory = repositoryMemory;
    }

    @Override
    public Repository repository() {
        return site.repository();
    }

    @Override
    public <T> T setting(Setting<T> setting) {
        return site.configuration().get(setting, site.name());
    }

    @Override
    public Account bot() {
        return site.services().github().self();
    }

    @Override
    public boolean isBot(Login login) {
        return site.isBot(login);
    }

    @Override
    public boolean isTrusted(Login login) {
        return site.isTrusted(login);
    }

    @Override
    public List<CommandLine> commandsIn(String text) {
        return CommandParser.parse(text);
    }

    @Override
    public Memory repositoryMemory() {
        return repositoryMemory;
    }

    @Override
    public Instant now() {
        return site.services().now();
    }
}
