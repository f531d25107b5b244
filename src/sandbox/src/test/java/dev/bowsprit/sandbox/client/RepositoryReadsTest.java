package dev.bowsprit.sandbox.client;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RepositoryReadsTest extends OnSandbox {
    @Test
    void filesAtACommitAreOneQueryAndThenNone() {
        var commit = rocket.commit(
                "main", Edits.of("net/OWNERS", "approvers: [bob]\n").writing("logo", new byte[] {0, 1}));
        var paths = List.of("net/OWNERS", "OWNERS", "net", "logo");
        Runnable read = () -> assertThat(repository.files(commit, paths))
                .isEqualTo(Map.of("net/OWNERS", Optional.of("approvers: [bob]\n"), "logo", Optional.empty()));

        assertThat(github.costOf(read)).hasSize(1);
        assertThat(github.costOf(read)).isEmpty();
    }

    @Test
    void aLinkIsNoFileButTextWithoutALineEndIs() {
        var commit =
                rocket.commit("main", Edits.of("OWNERS", "approvers: [bob]").linking("net/OWNERS", "../OWNERS"));

        assertThat(repository.files(commit, List.of("OWNERS", "net/OWNERS"))).containsOnlyKeys("OWNERS");
    }

    @Test
    void onlyABranchHasATip() {
        rocket.createBranch("release/1").createTag("v1", "main");

        assertThat(repository.branches()).containsExactlyInAnyOrder("main", "release/1");
        assertThat(repository.branchTip("release/1")).contains(rocket.tip("main"));
        assertThat(repository.branchTip("v1")).isEmpty();
        assertThat(repository.branchTip(rocket.tip("main"))).isEmpty();
    }

    @Test
    void pullRequestsAreFoundByStateAndBySource() {
        var first = alice.opens(NewPull.titled("First").fromBranch("fix"));
        alice.closes(first);
        var second = alice.opens(NewPull.titled("Second").fromBranch("fix"));
        var others = bob.opens(NewPull.titled("Other").fromBranch("fix"));

        assertThat(repository.openPullRequests())
                .extracting(ItemSummary::ref)
                .containsExactly(second.ref(), others.ref());
        assertThat(repository.pullRequestsFrom(RepoName.of("alice/rocket"), "fix"))
                .extracting(ItemSummary::ref)
                .containsExactly(second.ref(), first.ref());
    }

    @Test
    void aCommitIsTracedToThePullRequestThatMergedIt() {
        var direct = rocket.tip("main");
        var pr = alice.opensPullRequest("Retry uploads");
        var squashed = bob.squashMerges(pr);

        var origins = repository.mergedPullRequestsOf(List.of(direct, squashed));

        assertThat(origins).containsOnlyKeys(squashed);
        assertThat(origins.get(squashed).ref()).isEqualTo(pr.ref());
        assertThat(read(pr).mergeCommit()).contains(squashed);
    }

    @Test
    void issuesAndMilestonesAreListedWhileOpen() {
        rocket.createMilestone("v1").createMilestone("v2").closeMilestone("v1");
        alice.opensIssue("Mine", "");
        alice.closes(alice.opensIssue("Done", ""));
        alice.opensPullRequest("No issue");
        bob.opensIssue("Not mine", "");

        assertThat(repository.openIssuesBy(login(alice)))
                .extracting(ItemSummary::title)
                .containsExactly("Mine");
        assertThat(repository.openMilestones()).extracting(Milestone::title).containsExactly("v2");
    }

    @Test
    void peopleAreKnownByMembershipGrantTeamAndAddress() {
        var oscar = login(github.person("oscar"));
        github.organization("acme").addMember(alice);
        github.organization("acme").addToTeam("Release Leads", alice);
        rocket.addCollaborator(bob, "read");
        bob.publishesEmail("bob@acme.example");

        assertThat(Stream.of(login(alice), login(bob)).filter(repository::isMember))
                .containsExactly(login(alice));
        assertThat(Stream.of(login(bob), oscar).filter(repository::isCollaborator))
                .containsExactly(login(bob));
        assertThat(repository.collaboratorsAmong(List.of(Login.of("BOB"), oscar, Login.of("nobody"))))
                .containsExactly(login(bob));
        assertThat(repository.isInTeam("Release Leads", login(alice))).isTrue();
        assertThat(repository.isInTeam("release-leads", login(bob))).isFalse();
        assertThat(repository.userWithEmail("bob@acme.example")).contains(login(bob));
    }

    @Test
    void archivedRepositoriesAreLeftOut() {
        github.createRepo("acme/old").archive();

        assertThat(client.repositoriesOf("acme")).containsExactly(ROCKET);
    }
}
