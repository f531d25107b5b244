package dev.bowsprit.sandbox.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Milestone;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.sandbox.Edits;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ItemReadsTest extends OnSandbox {
    private static final Label LGTM = Label.of("lgtm");

    @Test
    void oneQueryBringsAllThatAReviewNeeds() {
        rocket.addCollaborator(bob, "write");
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "one\n"));
        bob.comments(pr, "first");
        bob.approves(pr, "second");
        bob.labels(pr, "lgtm");
        alice.assigns(pr, bob);
        alice.requestsReview(pr, bob);

        var cost = github.costOf(() -> {
            var read = read(pr);
            assertThat(read.head()).isEqualTo(pr.head());
            assertThat(read.headTree()).isEqualTo(pr.commits().get(0).tree());
            assertThat(read.baseTip()).contains(rocket.tip("main"));
            assertThat(read.commitCount()).isOne();
            assertThat(read.labels()).containsExactly(LGTM);
            assertThat(read.lastLabelling(LGTM).orElseThrow().actor()).isEqualTo(login(bob));
            assertThat(read.assignees()).containsExactly(login(bob));
            assertThat(read.requestedReviewers()).containsExactly(login(bob));
            assertThat(read.posts()).extracting(Post::body).containsExactly("first", "second");
            assertThat(read.files().paths()).containsExactly("a.txt");
            assertThat(read.files().isComplete()).isTrue();
            assertThat(read.lastForcePush()).isEmpty();
            assertThat(read.lastRetargeted()).isEmpty();
        });

        assertThat(cost).hasSize(1);
    }

    @Test
    void anIssueIsNoPullRequestAndAMissingItemIsNothing() {
        var issue = alice.opensIssue("Crash", "It crashes.");
        alice.setsMilestone(issue, "v1");
        alice.closes(issue);

        var read = repository.item(issue.number()).orElseThrow();

        assertThat(read).isNotInstanceOf(PullRequest.class);
        assertThat(read.state()).isEqualTo(Item.State.CLOSED);
        assertThat(read.description().body()).isEqualTo("It crashes.");
        assertThat(read.milestone().map(Milestone::title)).contains("v1");
        assertThat(repository.item(99)).isEmpty();
    }

    @Test
    void aPostKnowsWhoWroteAndWhoChangedIt() {
        var pr = alice.opensPullRequest("Retry uploads");
        alice.edits(bob.comments(pr, "Hm."), "/approve");
        github.botApp().comments(pr, "Beep.");

        assertThat(read(pr).posts())
                .extracting(post -> post.author() + " " + post.isAuthentic())
                .containsExactly("bob false", "bowsprit[bot] true");
    }

    @Test
    void theTimelineTellsOfForcePushesAndNewBases() {
        rocket.createBranch("next");
        var pr = alice.opensPullRequest("Retry uploads");
        var head = alice.squashes(pr);
        alice.retargets(pr, "next");

        var read = read(pr);

        assertThat(read.lastForcePush().orElseThrow().head()).contains(head);
        assertThat(read.lastRetargeted()).isPresent();
    }

    @Test
    void longConversationsAreReadInFullAndOnlyWhenAskedFor() {
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "one\n"));
        for (int round = 0; round < 101; round++) {
            bob.comments(pr, "comment");
            bob.reviews(pr, "review");
        }
        bob.commentsInline(pr, "a.txt", "inline");
        var read = read(pr);

        assertThat(github.requests()).hasSize(1);
        assertThat(read.posts().stream().collect(Collectors.groupingBy(Post::body, Collectors.counting())))
                .containsAllEntriesOf(Map.of("comment", 101L, "review", 101L, "inline", 1L));
        assertThat(github.requests()).hasSize(3);
    }

    @Test
    void anOldLabellingIsFoundBehindAHundredNewerOnes() {
        var pr = alice.opensPullRequest("Retry uploads");
        bob.labels(pr, "lgtm");
        for (int round = 0; round < 100; round++) {
            alice.labels(pr, "noise");
            alice.unlabels(pr, "noise");
        }
        var read = read(pr);

        assertThat(github.costOf(() -> read.lastLabelling(Label.of("noise")))).isEmpty();
        assertThat(read.lastLabelling(LGTM).orElseThrow().actor()).isEqualTo(login(bob));
        assertThat(read.lastLabelling(Label.of("never"))).isEmpty();
    }

    @Test
    void aLongListOfFilesWithARenameIsReadOnce() {
        rocket.has("core/old.txt", "moves\n");
        var many = IntStream.range(0, 120).boxed().collect(Collectors.toMap(n -> "f" + n, n -> n + "\n"));
        var pr = alice.opensPullRequest("Reorganise", Edits.of(many).renaming("core/old.txt", "docs/new.txt"));

        var files = read(pr).files();

        assertThat(files.paths()).hasSize(122).contains("core/old.txt", "docs/new.txt");
        assertThat(files.isComplete()).isTrue();
        assertThat(github.costOf(() -> read(pr).files())).hasSize(1);
    }

    @Test
    void aWebhookAndAReadAgreeOnAPost() {
        var pr = alice.opensPullRequest("Retry uploads");
        bob.approves(pr, "/lgtm");
        var delivery = github.webhooks().last();

        var events = client.payloads()
                .read(delivery.event(), delivery.body().getBytes(UTF_8))
                .events();

        assertThat(events.get(0).post()).contains(read(pr).posts().get(0));
    }
}
