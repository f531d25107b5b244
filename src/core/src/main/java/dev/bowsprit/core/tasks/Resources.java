package dev.bowsprit.core.tasks;

import dev.bowsprit.api.Environment;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Resource;
import dev.bowsprit.core.work.Services;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The one instance of each declared resource. */
public final class Resources implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Resources.class);

    private record Surroundings(Map<String, String> flags, Path cacheDirectory, boolean isDryRun, Clock clock)
            implements Environment {
        @Override
        public Optional<String> flag(String name) {
            return Optional.ofNullable(flags.get(name));
        }
    }

    private final Services services;
    private final Map<String, String> flags;
    private final Path caches;
    private final Map<Resource<?>, Object> instances = new LinkedHashMap<>();

    public Resources(Services services, Map<String, String> flags, Path caches) {
        this.services = services;
        this.flags = flags;
        this.caches = caches;
    }

    /** Builds those of the plugins that are on anywhere, so that a wrong flag shows at start. */
    public void prepare() {
        var scopes = services.configuration().get().pluginsByScope().values();
        for (var plugin : services.plugins()) {
            if (scopes.stream().anyMatch(enabled -> enabled.contains(plugin.name()))) {
                for (Resource<?> resource : plugin.declared(Resource.class)) {
                    use(plugin, resource);
                }
            }
        }
    }

    @SuppressWarnings("unchecked") // Each instance is filed under the resource that made it.
    public synchronized <T> T use(PluginSpec plugin, Resource<T> resource) {
        if (!plugin.declared(Resource.class).contains(resource)) {
            throw new IllegalArgumentException(plugin.name() + " uses a resource that it has not declared");
        }
        var environment = new Surroundings(flags, caches.resolve(plugin.name()), services.dryRun(), services.clock());
        return (T) instances.computeIfAbsent(resource, missing -> resource.create(environment));
    }

    @Override
    public synchronized void close() {
        for (var instance : instances.values()) {
            if (instance instanceof AutoCloseable closeable) {
                try {
                    closeable.close();
                } catch (Exception e) {
                    LOG.warn("Could not close {}", instance.getClass().getName(), e);
                }
            }
        }
        instances.clear();
    }
}
