package dev.bowsprit.app.doctor;

import dev.bowsprit.api.Finding;
import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.app.access.RequiredAccess;
import dev.bowsprit.app.flags.CannotStart;
import dev.bowsprit.app.flags.NetworkVariables;
import dev.bowsprit.app.flags.PluginFlags;
import dev.bowsprit.app.flags.ServeFlags;
import dev.bowsprit.app.log.Redactor;
import dev.bowsprit.core.config.Configuration;
import dev.bowsprit.core.store.Database;
import dev.bowsprit.core.store.PostgresUrl;
import dev.bowsprit.core.store.StoreState;
import dev.bowsprit.github.GitHubClient;
import dev.bowsprit.github.auth.Registration;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import java.nio.file.Path;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Runs the checks in order, and reports each finding as it is made. A check that fails stops only those that need it. */
record DoctorChecks(ServeFlags flags, PluginFlags pluginFlags, Redactor redactor, Consumer<Finding> report) {
    private static final String CREDENTIALS = "Credentials";

    void run() throws InterruptedException {
        var configuration = configuration();
        if (!flags.polls) {
            webhookSecret();
        }
        adminToken();
        signIn();
        report.accept(StorageChecks.directory(dataDirectory()));
        report.accept(database());
        network();
        var remedy = "Check " + flags.gitHub.credentialFlags() + ", GitHub's address and this machine's clock.";
        attempt(CREDENTIALS, remedy, () -> {
            try (var gitHub = flags.gitHub.client(flags.gitHub.credentials(redactor), new CompositeMeterRegistry())) {
                report.accept(Finding.ok(
                        CREDENTIALS, "GitHub knows them as " + gitHub.self().login()));
                configuration.ifPresent(valid -> onGitHub(gitHub, valid));
            }
        });
        configuration.ifPresent(
                valid -> new PluginChecks(valid, pluginFlags).run().forEach(report));
    }

    private Optional<Configuration> configuration() {
        var subject = "Configuration";
        var checked = flags.config.files(pluginFlags).check(pluginFlags.plugins());
        if (!checked.errors().isEmpty()) {
            report.accept(
                    Finding.error(
                            subject,
                            checked.errors().get(0).toString(),
                            "`bowsprit check-config` lists all errors. Until they are mended, what depends on the plugins is not checked."));
            return Optional.empty();
        }
        report.accept(
                checked.warnings().isEmpty()
                        ? Finding.ok(subject, "it is valid")
                        : Finding.warning(
                                subject,
                                checked.warnings().get(0).toString(),
                                "`bowsprit check-config` lists all warnings."));
        return Optional.of(flags.repos.restrict(checked.configuration()));
    }

    private void webhookSecret() {
        var subject = "Webhook secret";
        attempt(subject, "Put the secret of GitHub's webhook in that file.", () -> {
            flags.web.webhookSecrets(redactor);
            report.accept(Finding.ok(subject, "its file is usable"));
        });
    }

    private void adminToken() {
        var subject = "Admin token";
        attempt(subject, "Fill that file with `openssl rand -hex 32`.", () -> {
            if (flags.web.adminToken(redactor).isPresent()) {
                report.accept(Finding.ok(subject, "its file is usable"));
            }
        });
    }

    private void signIn() {
        var subject = "Sign-in with GitHub";
        attempt(subject, "Correct that file.", () -> {
            if (flags.signIn.settings(flags.gitHub.address, redactor).isPresent()) {
                report.accept(Finding.ok(subject, "its files are usable"));
            }
        });
    }

    private void network() throws InterruptedException {
        try {
            NetworkVariables.install(redactor);
        } catch (IllegalArgumentException e) {
            report.accept(Finding.error("Proxy", String.valueOf(e.getMessage()), "Correct the variable."));
        }
        NetworkChecks.certificateFile().ifPresent(report);
        for (var endpoint : flags.gitHub.address.endpoints()) {
            NetworkChecks.connectionTo(endpoint).forEach(report);
        }
    }

    private Finding database() {
        Optional<PostgresUrl> postgres;
        try {
            postgres = flags.databaseUrl.filter(url -> !flags.dryRun).map(PostgresUrl::new);
        } catch (IllegalArgumentException e) {
            return Finding.error("Database", String.valueOf(e.getMessage()), "Correct --database-url.");
        }
        postgres.flatMap(PostgresUrl::password).ifPresent(redactor::hide);
        var file = Database.fileIn(dataDirectory());
        return postgres.map(url -> StorageChecks.database(StoreState.of(url), url))
                .orElseGet(() -> StorageChecks.database(StoreState.of(file), file));
    }

    /** A dry run keeps a store of its own there, whatever {@code --database-url} says. */
    private Path dataDirectory() {
        return flags.dryRun ? flags.dataDirectory.resolve("dry-run") : flags.dataDirectory;
    }

    private void onGitHub(GitHubClient gitHub, Configuration configuration) {
        flags.repos.followRenames(gitHub, move -> report.accept(Finding.warning("Flags", move, "Write the new name.")));
        var active = pluginFlags.activeByScope(configuration);
        var needed = accessFor(active.keySet(), configuration);
        var registration = gitHub.registration();
        if (registration instanceof Registration.OfToken token) {
            PermissionChecks.ofToken(token, needed).forEach(report);
        } else if (registration instanceof Registration.OfApp app) {
            PermissionChecks.ofApp(app, needed).forEach(report);
        }
        if (registration instanceof Registration.OfApp app && !flags.polls) {
            attempt(
                    "Webhook",
                    "Look at " + app.settings() + "/advanced",
                    () -> WebhookChecks.of(gitHub.webhook(), flags.web.webhookPath, app.settings())
                            .forEach(report));
        }
        if (active.isEmpty()) {
            report.accept(
                    Finding.warning("Plugins", "none is on anywhere", "List some under 'plugins:' in plugins.yaml."));
        }
        var repositories = new RepositoryChecks(gitHub, configuration, pluginFlags, lacksForMergeQueues(registration));
        var scopesByOwner = active.keySet().stream()
                .collect(Collectors.groupingBy(
                        scope -> scope.split("/", 2)[0].toLowerCase(Locale.ROOT),
                        LinkedHashMap::new,
                        Collectors.toList()));
        scopesByOwner.forEach((owner, scopes) -> {
            if (mayWorkFor(owner, registration, accessFor(scopes, configuration))) {
                attempt(
                        "Repositories of " + owner,
                        "Check the name, and Bowsprit's access to them.",
                        () -> repositories.of(owner, scopes).forEach(report));
            }
        });
    }

    /** Only GitHub knows where its merge queue is on, so {@link RepositoryChecks} asks for what that needs. */
    private RequiredAccess accessFor(Collection<String> scopes, Configuration configuration) {
        var active = pluginFlags.activeByScope(configuration);
        return accessFor(scopes.stream()
                .flatMap(scope -> active.getOrDefault(scope, List.of()).stream()
                        .flatMap(plugin ->
                                RequiredAccess.declaredBy(plugin, feature -> isOn(feature, scope, configuration))))
                .filter(access -> access != AppAccess.MERGE_QUEUE_EVENTS));
    }

    private static <T> boolean isOn(Feature<T> feature, String scope, Configuration configuration) {
        return RepoName.parse(scope)
                .map(repo -> List.of(configuration.get(feature.setting(), repo)))
                .orElseGet(() -> configuration.valuesWithin(feature.setting(), scope))
                .stream()
                .anyMatch(feature.isOn());
    }

    private List<String> lacksForMergeQueues(Registration registration) {
        return registration instanceof Registration.OfApp app
                ? PermissionChecks.missing(accessFor(Stream.of(AppAccess.MERGE_QUEUE_EVENTS)), app.requested())
                : List.of();
    }

    private RequiredAccess accessFor(Stream<AppAccess> declared) {
        var access = RequiredAccess.of(declared);
        return flags.polls ? access.withoutWebhooks() : access;
    }

    private boolean mayWorkFor(String owner, Registration registration, RequiredAccess needed) {
        if (registration instanceof Registration.OfApp app) {
            var installation = PermissionChecks.ofInstallation(app, owner, needed);
            report.accept(installation);
            return installation.severity() == Finding.Severity.OK;
        }
        return true;
    }

    private void attempt(String subject, String remedy, Runnable check) {
        try {
            check.run();
        } catch (CannotStart | Refused e) {
            report.accept(Finding.error(subject, String.valueOf(e.getMessage()), remedy));
        } catch (RetryLater e) {
            report.accept(Finding.error(
                    subject,
                    "not checked: " + e.getMessage(),
                    "Check the network and --github-endpoint, or try again later."));
        }
    }
}
