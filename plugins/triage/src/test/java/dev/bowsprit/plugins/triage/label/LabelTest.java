package dev.bowsprit.plugins.triage.label;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class LabelTest {
    @RegisterExtension
    final Story story = Story.withPlugins("label", "lifecycle").alsoConfigure("""
            label:
              additional_labels: [api-review, good docs]
              restricted_labels:
                "*": [{label: risky, allowed_users: [Carol]}]
                acme:
                  - {label: risky, allowed_teams: [crew]}
                  - {label: lifecycle/frozen}
                acme/widgets: [{label: tested, allowed_users: [carol], assign_on: [{label: kind/bug}]}]
            bowsprit:
              label: {acme: {extra_prefixes: [team]}, acme/widgets: {restrict_all_commands: true}}
            """);

    private final Person alice = story.member("alice");
    private final Person carol = story.member("carol");
    private final Person oscar = story.outsider("oscar");

    @BeforeEach
    void defineLabels() {
        story.repo().createLabels("kind/bug", "kind/flake", "area/Net", "area/build tools", "team/red", "risky");
        story.repo().createLabels("triage/accepted", "needs-kind", "api-review", "good docs", "approved");
    }

    @Test
    void validLabelsLandAndEveryErrorSharesOneReply() {
        var issue = oscar.opensIssue("Slow", "");

        oscar.comments(issue, "/KIND  bug flak\r\n/area net\r\n/triage accepted\r\n/remove-sig node\r\n/kindly look");

        assertThat(issue.labels()).containsExactlyInAnyOrder("kind/bug", "area/Net");
        assertThat(issue.replies()).containsExactly("""
                @oscar This repository has no label `kind/flak`. Did you mean `kind/flake`?

                Only members of the organization can add `triage/accepted`. One will look at this.

                `sig/node` is not among the labels here.""");
    }

    @Test
    void namesMayHaveSpacesAndPrefixesCanBeAdded() {
        var issue = oscar.opensIssue("Slow", "/area build tools\n/label Good Docs\n/team red");
        assertThat(issue.labels()).containsExactlyInAnyOrder("area/build tools", "good docs", "team/red");

        oscar.comments(issue, "/remove-area build tools\n/remove-label good docs\n/remove-team red");
        assertThat(issue.labels()).isEmpty();
    }

    @Test
    void unknownLabelsCostOneReadTogetherAndANewOneIsFound() {
        var issue = oscar.opensIssue("Slow", "/kind bug");
        story.github().webhooks().drop(() -> story.repo().createLabels("kind/new"));

        var cost = story.github().costOf(() -> oscar.comments(issue, "/kind a b new\n/area c d"));

        assertThat(issue.labels()).contains("kind/new");
        assertThat(cost).as("the list, the label and the reply").hasSize(3);
    }

    @Test
    void whatATemplateHidesIsIgnored() {
        alice.opensIssue("Slow", "<!--\n/kind bug\n/kind\n/team red\n-->");

        assertThat(story.github().writes()).isEmpty();
    }

    @Test
    void onlyListedLabelsAreOpenToTheLabelCommand() {
        var issue = alice.opensIssue("Slow", "/label approved");

        assertThat(issue.labels()).isEmpty();
        assertThat(issue.replies())
                .singleElement()
                .asString()
                .startsWith("@alice This command cannot change `approved`.");
    }

    @Test
    void removingTheLastKindAsksForOneUnlessTheSameTextGivesIt() {
        var issue = alice.opensIssue("Slow", "/kind bug");

        alice.comments(issue, "/remove-kind bug\n/kind flake");
        assertThat(issue.labels()).containsExactly("kind/flake");

        alice.comments(issue, "/remove-kind flake\n/kind nonesuch");
        assertThat(issue.labels()).containsExactly("needs-kind");
    }

    @Test
    void restrictionsOfAllScopesAddUp() {
        story.github().organization("acme").addToTeam("crew", alice);
        var issue = oscar.opensIssue("Slow", "/label risky");
        assertThat(issue.replies())
                .containsExactly(
                        "@oscar The label `risky` is restricted. Ask `Carol` or a member of the team `crew` to change it.");

        carol.comments(issue, "/label risky");
        oscar.comments(issue, "/remove-label risky");
        assertThat(issue.labels()).containsExactly("risky");

        alice.comments(issue, "/remove-label risky");
        assertThat(issue.labels()).isEmpty();
    }

    @Test
    void restrictionsBindOtherCommandsOnlyWhereThatIsSet() {
        var issue = oscar.opensIssue("Slow", "/lifecycle frozen");
        var elsewhere = oscar.opensIssue(story.github().createRepo("acme/gadgets"), "Slow", "/lifecycle frozen");

        assertThat(elsewhere.labels()).containsExactly("lifecycle/frozen");
        assertThat(issue.labels()).isEmpty();
        assertThat(issue.replies())
                .containsExactly("@oscar The label `lifecycle/frozen` is restricted. No command may change it.");
    }

    @Test
    void aRestrictedStateLeavesTheOtherStatesOpen() {
        var issue = alice.opensIssue("Slow", "/lifecycle active");
        assertThat(issue.labels()).containsExactly("lifecycle/active");

        alice.labels(issue, "lifecycle/frozen");
        alice.comments(issue, "/lifecycle stale");
        assertThat(issue.labels()).contains("lifecycle/frozen").doesNotContain("lifecycle/stale");
    }

    @Test
    void aLabelCanAssignPeopleToPullRequestsOnly() {
        var issue = alice.opensIssue("Slow", "/kind bug");
        var pr = alice.opens(NewPull.titled("Faster").describedAs("/kind bug"));

        assertThat(issue.assignees()).isEmpty();
        assertThat(pr.assignees()).containsExactly("carol");
    }

    @Test
    void theCommandWrittenLastWinsWhateverArrivesLast() {
        var issue = alice.opensIssue("Slow", "");

        story.github().webhooks().reverse(() -> {
            alice.comments(issue, "/area net");
            alice.comments(issue, "/remove-area net");
        });

        assertThat(issue.labels()).isEmpty();
    }
}
