package dev.bowsprit.app.setup;

import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.spi.Declaration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The text of the two configuration files. */
final class FirstConfiguration {
    private static final String TIDE = "tide";

    /** As in Prow, these are turned on by config.yaml and not by a list. */
    private static final Set<String> UNLISTED = Set.of(TIDE, "jobs");

    private final Choices choices;
    private final List<PluginSpec> plugins;

    FirstConfiguration(Choices choices, List<PluginSpec> installed) {
        this.choices = choices;
        this.plugins = installed.stream()
                .filter(plugin -> choices.plugins().contains(plugin.name()))
                .sorted(Comparator.comparing(PluginSpec::name))
                .toList();
    }

    String pluginsYaml() {
        var list = plugins.stream()
                .filter(plugin -> !UNLISTED.contains(plugin.name()))
                .map(plugin -> "\n      - %-14s # %s".formatted(plugin.name(), plugin.summary()))
                .collect(Collectors.joining());
        var text = """
                # Which plugins are on where. Changes count without a restart.
                # After adding one, run `bowsprit doctor`: it may need another permission.
                plugins:
                  "%s":
                    plugins:%s
                """.formatted(choices.owner(), list.isEmpty() ? " []" : list);
        return choices.plugins().contains("trigger") ? text + triggers() : text;
    }

    String configYaml() {
        if (!choices.plugins().contains(TIDE)) {
            return "# Jobs and the merge pool are set here. Neither is on yet.\n";
        }
        return """
                # A pull request merges once its checks pass and it fits a query.
                tide:
                  queries:
                    - orgs: ["%s"]
                      labels: [lgtm, approved]
                      missingLabels:
                %s""".formatted(choices.owner(), blockingLabels());
    }

    private String triggers() {
        return """

                triggers:
                  - repos: ["%s"]
                    trigger_github_workflows: true # /retest and /ok-to-test reach GitHub Actions
                """.formatted(choices.owner());
    }

    private String blockingLabels() {
        var declared = plugins.stream()
                .flatMap(plugin -> plugin.declared(Declaration.LabelMeaning.class).stream())
                .map(meaning -> meaning.label().toString())
                .filter(label -> label.startsWith("do-not-merge/") || label.equals("needs-rebase"));
        return Stream.concat(Stream.of("do-not-merge/hold"), declared)
                .distinct()
                .map(label -> "        - " + label + "\n")
                .collect(Collectors.joining());
    }
}
