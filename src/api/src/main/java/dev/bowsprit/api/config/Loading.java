package dev.bowsprit.api.config;

import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.RepoName;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;

/** The configuration while it is being loaded, as a {@linkplain Setting#derived derived setting} sees it. */
public interface Loading {
    /**
     * The value of a setting that is the same for all repositories; it need not be declared. If it is invalid, that has
     * been reported, and the derivation ends here.
     */
    <T> T get(Setting<T> setting);

    default <T> T get(Setting<T> setting, RepoName repo) {
        return lookup(setting).apply(repo);
    }

    /** The setting's value for any repository, as a function that may be kept and used after the load. */
    <T> Function<RepoName, T> lookup(Setting<T> setting);

    /** Tells {@code bowsprit check-config} how many there are of something. */
    void count(String what, int number);

    /** Tells {@code bowsprit check-config} that a key acts otherwise than in Prow, for so many jobs or, with 0, for all. It is no warning. */
    void differs(String key, String message, int jobs);

    /** Tells it that the files ask for something that only a component of Prow does. */
    void stillNeeds(String component, String purpose);

    /** Whether no pull request with this blocking label could merge under a query that requires those labels. */
    boolean isRuledOut(Label blocking, Predicate<Label> isRequired);

    /** Whether {@code plugins.yaml} lists an installed plugin for this {@code org} or {@code org/repo}. */
    boolean lists(String plugin, String scope);

    /** The blocking labels of the plugins that are listed there, apart from those that the configuration names. */
    List<Label> blockingLabels(String scope);

    /**
     * Visits each place where {@code plugins.yaml} lists this plugin, with the setting's value for that {@code org} or
     * {@code org/repo}. This is how a plugin says that it is on and lacks something.
     */
    <T> void forEachListing(String plugin, Setting<T> setting, BiConsumer<Source, T> check);

    /** Binds {@code config.yaml} with its supplements, then each job file. Those with errors are left out. */
    <F extends Record> List<F> jobFiles(Class<F> type);

    /** What an installed plugin shares of its configuration under this interface. */
    <S> Optional<S> shared(Class<S> type);

    /** Makes a key that looks misspelt or wrongly indented an error, and no mere warning, at any depth of a section of {@code config.yaml}. */
    void refuseMisspeltKeysIn(String section);

    /** A reader that may be kept and used after the load. */
    YamlFiles reader();
}
