package dev.bowsprit.plugins.governance;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Repo;
import dev.bowsprit.sandbox.Story;
import dev.bowsprit.support.prow.MissingLabels;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class LabelSyncTest {
    private static final Duration MOMENT = Duration.ofSeconds(2);

    @RegisterExtension
    final Story story = Story.configuredBy("bowsprit: {label_sync: {acme: {enabled: true}}}");

    final Repo repo = story.repo();
    final Person alice = story.member("alice");

    @Test
    void labelsAreCreatedRenamedAndRetired(@TempDir Path folder) throws IOException {
        repo.createLabels("bug", "area/api", "wontfix", "fading", "homegrown");
        use(folder, """
                default:
                  labels:
                    - {name: kind/bug, color: E11D21, previously: [{name: type/bug, previously: [{name: bug}]}]}
                    - {name: area/API, color: 000000, description: The interface., target: both}
                    - {name: wontfix, deleteAfter: 2001-01-01T00:00:00Z}
                    - {name: fading, color: ffffff, deleteAfter: 2999-01-01T00:00:00+02:00}
                repos: {Acme/Widgets: {labels: [{name: help wanted, color: "#008672"}]}}
                """);
        story.botStarts();
        story.timePasses(MOMENT);

        var wanted = Map.of(
                "kind/bug",
                "e11d21",
                "area/API",
                "000000 The interface.",
                "help wanted",
                "008672",
                "fading",
                "ededed",
                "homegrown",
                "ededed");
        assertThat(repo.labelLooks()).isEqualTo(wanted);
        assertThat(story.github().writes()).hasSize(4);

        repo.defineLabel("kind/bug", "ffffff", "By hand.");
        story.timePasses(MOMENT);
        assertThat(repo.labelLooks()).isEqualTo(wanted);
    }

    @Test
    void anOldLabelGoesOnlyOnceEveryItemHasTheNewOne(@TempDir Path folder) throws IOException {
        use(folder, "default: {labels: [{name: feature, color: c7def8, previously: [{name: 'nice, to have'}]}]}");
        story.github().on("POST */issues/2/labels").fails(403);
        var open = alice.opensPullRequest("Retry uploads");
        var closed = alice.opensIssue("Slow uploads", "");
        var other = alice.opensIssue("Unrelated", "");
        story.botStops();
        alice.labels(open, "nice, to have");
        alice.labels(closed, "nice, to have");
        alice.closes(closed);

        story.botStarts();
        story.timePasses(MOMENT);
        assertThat(closed.labels()).containsExactly("nice, to have");

        story.github().recovers();
        story.timePasses(Duration.ofMinutes(61));
        assertThat(List.of(open.labels(), closed.labels())).containsOnly(List.of("feature"));
        assertThat(other.labels()).isEmpty();
        assertThat(repo.labels()).containsExactly("feature");
    }

    @Test
    void aLabelThatAPluginOrAQueryNeedsIsNeitherDeletedNorRenamed(@TempDir Path folder) throws IOException {
        Plugin gate = () -> PluginSpec.named("gate", "Blocks merges.")
                .explains(Label.of("held"), "Held.")
                .creates(Label.of("frozen"), "ffffff", "Frozen.")
                .shares(
                        MissingLabels.class,
                        Setting.derived(
                                "queries",
                                loading -> Stream.of("paused", "stop", "halt", "halted")
                                        .map(Label::of)
                                        .collect(Collectors.toSet())),
                        blocking -> any -> List.of(blocking));
        story.install(gate)
                .configure("plugins: {acme: {plugins: [gate]}}\nbowsprit: {label_sync: {acme: {enabled: true}}}");
        repo.createLabels("held", "frozen", "old", "paused", "stop", "halt");
        use(folder, """
                default:
                  labels:
                    - {name: held, deleteAfter: 2001-01-01T00:00:00Z}
                    - {name: cold, color: ffffff, previously: [{name: Frozen}, {name: old}, {name: stop}]}
                    - {name: paused, deleteAfter: 2001-01-01T00:00:00Z}
                    - {name: halted, color: ffffff, previously: [{name: halt}]}
                """);

        story.botStarts();
        story.timePasses(MOMENT);

        assertThat(repo.labels()).containsExactlyInAnyOrder("held", "frozen", "cold", "paused", "stop", "halted");
        assertThat(story.metrics().get("bowsprit.reconcile.errors").counter().count())
                .isGreaterThanOrEqualTo(4);
    }

    @Test
    void aWrongDateDeletesNoLabelThatIsInUse(@TempDir Path folder) throws IOException {
        use(folder, """
        default:
          labels:
            - {name: kind/bug, deleteAfter: 2001-01-01T00:00:00Z}
            - {name: new, color: ffffff, previously: [{name: rare, deleteAfter: 2001-01-01T00:00:00Z}]}
        """);
        story.botStops();
        var issues = IntStream.range(0, 6)
                .mapToObj(n -> alice.opensIssue("Slow", ""))
                .toList();
        issues.forEach(issue -> alice.labels(issue, "kind/bug"));
        alice.labels(issues.get(0), "rare");
        alice.closes(issues.get(5));

        story.botStarts();
        story.timePasses(MOMENT);
        assertThat(repo.labels()).containsExactlyInAnyOrder("kind/bug", "new");

        story.timePasses(Duration.ofMinutes(61));
        story.github().forgetRequests();
        story.timePasses(Duration.ofMinutes(61));
        assertThat(story.github().requests())
                .anyMatch(request -> request.query().contains("labels="))
                .allMatch(request -> request.status() == 304);

        story.configure("bowsprit: {label_sync: {acme: {enabled: true, max_removals: 6}}}");
        story.timePasses(MOMENT);
        assertThat(repo.labels()).containsExactly("new");
    }

    @Test
    void aLabelThatComesIntoUseJustBeforeItsDeletionStays(@TempDir Path folder) throws IOException {
        use(folder, "default: {labels: [{name: new, color: ffffff}, {name: old, deleteAfter: 2001-01-01T00:00:00Z}]}");
        story.configure("bowsprit: {label_sync: {acme: {enabled: true, max_removals: 0}}}");
        story.botStops();
        repo.createLabels("old");
        var issue = alice.opensIssue("Slow", "");
        story.github().on("POST */widgets/labels").isPrecededBy(() -> alice.labels(issue, "old"));

        story.botStarts();
        story.timePasses(Duration.ofMinutes(10));

        assertThat(issue.labels()).containsExactly("old");
        assertThat(repo.labels()).containsExactlyInAnyOrder("new", "old");
    }

    @Test
    void exactlyOneFullPageOfLabelsIsSweptForFreeAndSeenToGrow(@TempDir Path folder) throws IOException {
        repo.createLabels(IntStream.range(0, 100).mapToObj(n -> "area/" + n).toArray(String[]::new));
        use(folder, "default: {labels: [{name: wontfix, deleteAfter: 2001-01-01T00:00:00Z}]}");
        story.botStarts();
        story.timePasses(MOMENT);

        story.github().forgetRequests();
        story.timePasses(Duration.ofMinutes(61));
        assertThat(story.github().requests("GET */labels*")).isNotEmpty().allMatch(request -> request.status() == 304);

        repo.defineLabel("wontfix", "ffffff", "On the second page.");
        story.timePasses(MOMENT);
        assertThat(repo.labels()).hasSize(100);
    }

    private void use(Path folder, String labels) throws IOException {
        story.flag(
                "--label-config",
                Files.writeString(folder.resolve("labels.yaml"), labels).toString());
    }
}
