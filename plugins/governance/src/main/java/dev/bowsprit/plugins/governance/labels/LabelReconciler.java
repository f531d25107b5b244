package dev.bowsprit.plugins.governance.labels;

import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.reconcile.LabelDefinition;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.reconcile.Survey;
import dev.bowsprit.plugins.governance.Switches;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Compares a repository's labels with the file. Those that the file does not name are never touched, and those of
 * plugins never go: a slip in the file would otherwise lift every hold. */
final class LabelReconciler implements Reconciler {
    static final Setting<LabelReconciler> SETTING = Setting.derived("labels", LabelReconciler::new);

    record Settings(boolean enabled, Optional<Duration> sweepEvery) implements Switches.OfScope {
        static final Feature<Settings> FEATURE =
                new Feature<>(Setting.own("label_sync", Settings.class), Settings::enabled);
    }

    private final Switches<Settings> switches;
    private final LabelCatalog catalog;

    private LabelReconciler(Loading loading) {
        catalog = new LabelCatalog(loading.get(LabelFile.SETTING));
        switches = new Switches<>(loading, Settings.FEATURE);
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
        return catalog.listsFor(repo);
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
        wantedIn(survey.repository().name())
                .flatMap(wanted -> wanted.retiredAt(survey.now()))
                .forEach(name -> {
                    var plugin = survey.pluginsByLabel().get(name);
                    if (plugin != null && defined.remove(name) != null) {
                        errors.add(new Problem(
                                name.toString(),
                                "the plugin " + plugin + " uses it, so it cannot be renamed or deleted"));
                    }
                });
        var differences = wantedIn(survey.repository().name())
                .flatMap(wanted -> wanted.differencesFrom(defined, survey.now()).stream())
                .toList();
        return new Comparison(differences, errors);
    }

    private Stream<WantedLabel> wantedIn(RepoName repo) {
        return catalog.listsFor(repo).stream().flatMap(List::stream);
    }

    Collection<String> scopesWithLabels() {
        return catalog.allScopes();
    }
}
