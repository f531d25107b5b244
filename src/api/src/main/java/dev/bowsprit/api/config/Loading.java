package dev.bowsprit.api.config;

import dev.bowsprit.api.github.RepoName;
import java.util.List;

/** The configuration while it is being loaded, as a {@linkplain Setting#derived derived setting} sees it. */
public interface Loading {
    /**
     * The value of a setting that is the same for all repositories; it need not be declared. If it is invalid, that has
     * been reported, and the derivation ends here.
     */
    <T> T get(Setting<T> setting);

    <T> T get(Setting<T> setting, RepoName repo);

    /** Whether {@code plugins.yaml} lists an installed plugin for this {@code org} or {@code org/repo}. */
    boolean lists(String plugin, String scope);

    /** Binds {@code config.yaml} with its supplements, then each job file. Those with errors are left out. */
    <F extends Record> List<F> jobFiles(Class<F> type);

    /** A reader that may be kept and used after the load. */
    YamlFiles reader();
}
