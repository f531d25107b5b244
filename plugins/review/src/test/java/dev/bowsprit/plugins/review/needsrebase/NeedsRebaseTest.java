package dev.bowsprit.plugins.review.needsrebase;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NeedsRebaseTest {
    private static final String REBASE = "needs-rebase";
    private static final Duration A_WHILE = Duration.ofSeconds(30);

    @RegisterExtension
    final Story story = Story.configuredBy("external_plugins: {acme: [{name: needs-rebase}]}");

    final Person alice = story.member("alice");

    @Test
    void aPushToTheBaseMarksOnlyWhatConflictsUntilItIsMended() {
        var clean = alice.opensPullRequest("Something else");
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "mine"));

        baseGets("theirs");
        story.timePasses(A_WHILE);
        assertThat(pr.botComments())
                .containsExactly("This pull request conflicts with `main`. Please rebase it and push.");

        alice.pushes(pr, Edits.of("a.txt", "theirs"));
        assertThat(pr.labelHistory()).containsExactly("+" + REBASE, "-" + REBASE);
        assertThat(pr.botComments()).isEmpty();
        assertThat(clean.labelHistory()).isEmpty();
    }

    @Test
    void gitHubIsAskedAgainUntilItKnows() {
        var pr = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "mine"));
        pr.mergeabilityUnknown(true);
        baseGets("theirs");
        story.timePasses(Duration.ofSeconds(5));
        assertThat(pr.labels()).isEmpty();

        pr.mergeabilityUnknown(false);
        story.timePasses(A_WHILE);

        assertThat(pr.labels()).containsExactly(REBASE);
    }

    @Test
    void anAnswerThatNeverComesIsNotAskedForForEver() {
        var pr = alice.opensPullRequest("Retry uploads");
        pr.mergeabilityUnknown(true);
        alice.pushes(pr);
        baseGets("theirs");
        story.timePasses(Duration.ofMinutes(10));

        assertThat(story.github().costOf(() -> story.timePasses(Duration.ofHours(1))))
                .isEmpty();
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void anUnheardPushIsFoundAtACommentOrWithinADay() {
        var discussed = alice.opensPullRequest("Retry uploads", Edits.of("a.txt", "mine"));
        var quiet = alice.opensPullRequest("Retry downloads", Edits.of("a.txt", "also mine"));
        story.github().webhooks().drop(() -> baseGets("theirs"));

        alice.comments(discussed, "Does this still apply?");
        assertThat(discussed.labels()).containsExactly(REBASE);
        assertThat(quiet.labels()).isEmpty();

        story.timePasses(Duration.ofHours(25));
        assertThat(quiet.labels()).containsExactly(REBASE);
    }

    @Test
    void manyPushesUnderManyPullRequestsCostFewRequests() {
        story.botStops();
        IntStream.range(0, 101)
                .forEach(i -> alice.opens(NewPull.titled("Change " + i).withoutFork()));
        story.botStarts();
        story.timePasses(Duration.ofMinutes(10));

        var cost = story.github().costOf(() -> {
            IntStream.range(0, 20).forEach(i -> baseGets("version " + i));
            story.timePasses(Duration.ofMinutes(10));
        });

        assertThat(cost)
                .as("two pages after the first push, and two after the rest")
                .hasSize(4);
    }

    private void baseGets(String text) {
        alice.pushes(story.repo(), "main", Edits.of("a.txt", text));
    }
}
