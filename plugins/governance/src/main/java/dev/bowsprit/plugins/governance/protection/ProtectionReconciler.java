package dev.bowsprit.plugins.governance.protection;

import dev.bowsprit.api.config.Feature;
import dev.bowsprit.api.config.Loading;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.config.Yaml;
import dev.bowsprit.api.github.Refused;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.reconcile.Difference;
import dev.bowsprit.api.reconcile.Protection;
import dev.bowsprit.api.reconcile.Reconciler;
import dev.bowsprit.api.reconcile.RepoSettings.Guard;
import dev.bowsprit.api.reconcile.SettingChange;
import dev.bowsprit.api.reconcile.Survey;
import dev.bowsprit.plugins.governance.Switches;
import dev.bowsprit.support.ci.CentralPresubmits;
import dev.bowsprit.support.prow.BranchProtection;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;

/** Compares the protection of a repository's branches with their policies. An error concerns one branch alone. */
final class ProtectionReconciler implements Reconciler {
    static final Setting<ProtectionReconciler> SETTING =
            Setting.derived("branch protection", ProtectionReconciler::new);
    private static final List<String> LEVELS = List.of("orgs", "repos", "branches");
    private static final Setting<Yaml> SECTION =
            Setting.global(BranchProtection.SETTING.key(), Yaml.class).inProwConfig();

    record Settings(boolean enabled, Optional<Duration> sweepEvery, Optional<Integer> maxRemovals)
            implements Switches.OfScope {
        static final Feature<Settings> FEATURE =
                new Feature<>(Setting.own("branch_protection", Settings.class), Settings::enabled);
    }

    private final Switches<Settings> switches;
    private final Policies policies;

    private ProtectionReconciler(Loading loading) {
        var section = loading.get(BranchProtection.SETTING);
        var source = loading.get(SECTION);
        switches = new Switches<>(loading, Settings.FEATURE);
        policies = new Policies(section, loading.shared(CentralPresubmits.class));
        if (!section.own().include().isEmpty() && !section.own().exclude().isEmpty()) {
            source.at("include").error("include and exclude cannot both be set at the top; keep one");
        }
        if (source.isAbsent()) {
            switches.warnWhereEnabled("config.yaml has no branch-protection section, so no branch is protected");
        } else if (enabledScopes().isEmpty()) {
            source.unsupported("this is not written to GitHub until bowsprit.branch_protection.<org>.enabled is set;"
                    + " bowsprit plan shows what that would change");
        } else {
            // A rule under a misspelt or misplaced key would be taken off every branch.
            loading.refuseMisspeltKeysIn(BranchProtection.SETTING.key());
            refuseMisplacedLevels(section, source, 0);
        }
    }

    private static void refuseMisplacedLevels(BranchProtection level, Source source, int depth) {
        var below = List.of(level.orgs(), level.repos(), level.branches());
        for (int index = 0; index < LEVELS.size(); index++) {
            var place = source.at(LEVELS.get(index));
            if (index == depth) {
                below.get(index).forEach((name, each) -> refuseMisplacedLevels(each, place.at(name), depth + 1));
            } else if (!below.get(index).isEmpty()) {
                place.error("it has no meaning at this depth; the levels are orgs, then repos, then branches");
            }
        }
    }

    @Override
    public Kind kind() {
        return Kind.PROTECTION;
    }

    @Override
    public Collection<String> plannedScopes() {
        return policies.scopes();
    }

    @Override
    public Collection<String> enabledScopes() {
        return switches.enabled(policies::scopes);
    }

    @Override
    public Optional<Duration> period(RepoName repo) {
        return switches.period(repo).filter(period -> policies.covers(repo));
    }

    @Override
    public Duration periodWithin(String scope) {
        return switches.periodWithin(scope);
    }

    @Override
    public Object basis(RepoName repo) {
        return List.of(switches.of(repo), policies.allThatConcerns(repo));
    }

    @Override
    public OptionalInt maxRemovals(RepoName repo, Difference.Action action) {
        return action != Difference.Action.DELETE || policies.mayUnprotect(repo)
                ? OptionalInt.of(switches.maxRemovals(repo))
                : OptionalInt.empty();
    }

    @Override
    public Comparison compare(Survey survey) {
        var differences = new ArrayList<Difference>();
        var errors = new ArrayList<Problem>();
        var repo = survey.repository().name();
        branchesOf(survey).forEach((branch, guard) -> {
            try {
                var goal = policies.goalOf(repo, branch);
                if (goal instanceof Goal.Invalid invalid) {
                    errors.add(new Problem(branch, invalid.reason()));
                } else if (goal instanceof Goal.Protected wanted) {
                    protect(
                                    branch,
                                    guard == Guard.NONE
                                            ? Optional.empty()
                                            : survey.settings().protectionOf(branch),
                                    wanted)
                            .ifPresent(differences::add);
                } else if (goal instanceof Goal.Unprotected && guard == Guard.PROTECTION) {
                    survey.settings()
                            .protectionOf(branch)
                            .ifPresent(found -> differences.add(unprotect(branch, found)));
                }
            } catch (Refused e) {
                errors.add(new Problem(branch, String.valueOf(e.getMessage())));
            }
        });
        return new Comparison(differences, errors);
    }

    /** One for each obstacle, with all the branches that have it. */
    @Override
    public List<String> warnings(Survey survey) {
        var branchesByObstacle = new TreeMap<String, List<String>>();
        var obstacles = new MergeObstacles(survey);
        for (var branch : branchesOf(survey).keySet()) {
            if (policies.goalOf(survey.repository().name(), branch) instanceof Goal.Protected goal) {
                obstacles
                        .in(goal.over(Optional.empty()))
                        .forEach(obstacle -> branchesByObstacle
                                .computeIfAbsent(obstacle, unseen -> new ArrayList<>())
                                .add(branch));
            }
        }
        return branchesByObstacle.entrySet().stream()
                .map(each -> "%s cannot merge into %s: %s"
                        .formatted(survey.bot(), String.join(", ", each.getValue()), each.getKey()))
                .toList();
    }

    private Map<String, Guard> branchesOf(Survey survey) {
        return policies.covers(survey.repository().name()) ? survey.settings().branches() : Map.of();
    }

    private static Optional<Difference> protect(String branch, Optional<Protection> found, Goal.Protected goal) {
        var wanted = goal.over(found);
        if (found.equals(Optional.of(wanted))) {
            return Optional.empty();
        }
        return Optional.of(new Difference(
                branch,
                found.isPresent() ? Difference.Action.UPDATE : Difference.Action.CREATE,
                Difference.between(found.map(ProtectionText::of).orElse(Map.of()), ProtectionText.of(wanted)),
                new SettingChange.Protect(branch, found, wanted)));
    }

    private static Difference unprotect(String branch, Protection found) {
        return new Difference(
                branch,
                Difference.Action.DELETE,
                Difference.between(ProtectionText.of(found), Map.of()),
                new SettingChange.Unprotect(branch));
    }
}
