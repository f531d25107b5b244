package dev.bowsprit.plugins.governance.labels;

import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.reconcile.Difference;
import dev.bowsprit.api.reconcile.LabelDefinition;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.reconcile.Survey;
import dev.bowsprit.plugins.governance.Switches;
import dev.bowsprit.support.prow.MissingLabels;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Compares a repository's labels with the file. Those that the file does not name are never touched. Those that a plugin or
 * a Tide query needs never go, since a slip in the file would otherwise lift every hold. A deletion takes the label off
 * every item for good, so it is made only if few items have it.
 */
final class LabelReconciler implements Reconciler {
    static final Setting<LabelReconciler> SETTING = Setting.derived("labels", LabelReconciler::new);
    private static final String IN_USE =
            "its deleteAfter has passed, but more than %d issues and pull requests have it, such as #%d;"
                    + " correct the file, or to be rid of it delete it on GitHub or raise max_removals";

    record Settings(boolean enabled, Optional<Duration> sweepEvery, Optional<Integer> maxRemovals)
            implements Switches.OfScope {
        static final Feature<Settings> FEATURE =
                new Feature<>(Setting.own("label_sync", Settings.class), Settings::enabled);
    }

    private final Switches<Settings> switches;
    private final LabelCatalog catalog;
    private final MissingLabels missingLabels;

    private LabelReconciler(Loading loading) {
        catalog = new LabelCatalog(loading.get(LabelFile.SETTING));
        switches = new Switches<>(loading, Settings.FEATURE);
        missingLabels = loading.shared(MissingLabels.class).orElse(repo -> List.of());
        if (catalog.isEmpty()) {
            switches.warnWhereEnabled("no label is defined; name their file with " + LabelFile.FLAG);
        }
    }

    @Override
    public Kind kind() {
        return Kind.LABEL;
    }

    @Override
    public Collection<String> plannedScopes() {
        return switches.written(catalog::scopes);
    }

    @Override
    public Collection<String> enabledScopes() {
        return switches.enabled(catalog::scopes);
    }

    @Override
    public Optional<Duration> period(RepoName repo) {
        return switches.period(repo).filter(period -> wantedIn(repo).findAny().isPresent());
    }

    @Override
    public Duration periodWithin(String scope) {
        return switches.periodWithin(scope);
    }

    @Override
    public Object basis(RepoName repo) {
        return List.of(catalog.listsFor(repo), switches.maxRemovals(repo), missingLabels.byQuery(repo));
    }

    @Override
    public Comparison compare(Survey survey) {
        var defined = new HashMap<Label, LabelDefinition>();
        survey.settings().labels().forEach(label -> defined.put(label.name(), label));
        var errors = new ArrayList<Problem>();
        var claimed = new HashSet<Label>();
        wantedIn(survey.repository().name())
                .flatMap(wanted -> wanted.names().stream().map(WantedLabel.DatedName::label))
                .forEach(name -> {
                    if (!claimed.add(name) && defined.remove(name) != null) {
                        errors.add(new Problem(name.toString(), "two labels have it as a former name; keep only one"));
                    }
                });
        var differences = new ArrayList<Difference>();
        wantedIn(survey.repository().name()).forEach(wanted -> {
            wanted.retiredAt(survey.now())
                    .filter(retired -> defined.containsKey(retired.label()))
                    .forEach(retired -> {
                        var objection = needFor(retired, survey);
                        if (objection.isPresent()) {
                            defined.remove(retired.label());
                            errors.add(new Problem(retired.label().toString(), objection.get()));
                        } else if (retired.successor().isEmpty()) {
                            delete(Objects.requireNonNull(defined.get(retired.label())), survey, differences, errors);
                        }
                    });
            wanted.differencesFrom(defined, survey.now()).forEach(differences::add);
        });
        return new Comparison(differences, errors);
    }

    /** Why the configuration cannot do without a name. */
    private Optional<String> needFor(WantedLabel.Retired retired, Survey survey) {
        var plugin = survey.pluginsByLabel().get(retired.label());
        if (plugin != null) {
            return Optional.of("the plugin " + plugin + " uses it, so it cannot be renamed or deleted");
        }
        boolean liftsABlock = missingLabels.byQuery(survey.repository().name()).stream()
                .anyMatch(blocking -> blocking.contains(retired.label())
                        && retired.successor().filter(blocking::contains).isEmpty());
        return liftsABlock
                ? Optional.of("it keeps pull requests from merging; first "
                        + retired.successor().map(name -> "add " + name + " to").orElse("take it out of")
                        + " missingLabels")
                : Optional.empty();
    }

    private void delete(LabelDefinition found, Survey survey, List<Difference> differences, List<Problem> errors) {
        int limit = switches.maxRemovals(survey.repository().name());
        try {
            var items = survey.settings().itemsWith(found.name(), limit + 1L);
            if (items.size() <= limit) {
                differences.add(WantedLabel.deletion(found, items));
            } else {
                errors.add(new Problem(found.name().toString(), IN_USE.formatted(limit, items.get(limit))));
            }
        } catch (Refused e) {
            errors.add(new Problem(found.name().toString(), "cannot tell whether it is in use: " + e.getMessage()));
        }
    }

    private Stream<WantedLabel> wantedIn(RepoName repo) {
        return catalog.listsFor(repo).stream().flatMap(List::stream);
    }

    Collection<String> scopesWithLabels() {
        return catalog.allScopes();
    }
}
