package dev.bowsprit.plugins.review.hold;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class HoldTest {
    private static final String HELD = "do-not-merge/hold";
    private static final String RESTRICTED = "bowsprit: {hold: {acme: {restrict_cancel: true}}}";

    @RegisterExtension
    final Story story = Story.withPlugins("hold");

    final Person alice = story.member("alice");
    final Person bob = story.member("bob");
    final Person oscar = story.outsider("oscar");

    @Test
    void anyoneCanHoldAndOnlyACancelLifts() {
        var pr = alice.opensPullRequest("Retry uploads");

        for (var lift : List.of("/hold cancel it is out", "/unhold", "/remove-hold it works now")) {
            oscar.comments(pr, "/hold cancellation is still broken");
            assertThat(pr.labels()).containsExactly(HELD);

            oscar.comments(pr, lift);
            assertThat(pr.labels()).isEmpty();
        }
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void aStrangerCannotLiftAnothersHoldButTheAuthorCan() {
        var olga = story.outsider("olga");
        var pr = olga.opensPullRequest("Retry uploads");
        bob.comments(pr, "/hold");

        oscar.comments(pr, "/hold\n/unhold");
        assertThat(pr.labels()).containsExactly(HELD);
        assertThat(pr.replies())
                .containsExactly("@oscar Your hold is lifted, but another stands. Only the author and trusted users can"
                        + " lift somebody else's hold. Ask one to comment `/unhold`.");

        olga.comments(pr, "/unhold");
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void theLabelGoesWithTheLastOfSeveralStrangersHolds() {
        var olga = story.outsider("olga");
        var pr = alice.opensPullRequest("Retry uploads");
        oscar.comments(pr, "/hold");
        olga.comments(pr, "/hold");

        oscar.comments(pr, "/unhold\n/hold");
        olga.comments(pr, "/unhold");
        assertThat(pr.labels()).containsExactly(HELD);

        oscar.comments(pr, "/unhold");
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void holdsThatWereLiftedInTurnAreGoneAlsoIfTheirWebhooksComeLate() {
        var olga = story.outsider("olga");
        var pr = alice.opensPullRequest("Retry uploads");
        var webhooks = story.github().webhooks();

        webhooks.drop(() -> List.of(oscar, olga).forEach(stranger -> {
                    stranger.comments(pr, "/hold");
                    stranger.comments(pr, "/unhold");
                }))
                .forEach(webhooks::redeliver);

        assertThat(pr.labelHistory()).containsExactly("+" + HELD, "-" + HELD);
    }

    @Test
    void aWithdrawnHoldDoesNotMakeAPluginsLaterLabelAnyonesToLift() {
        var pr = alice.opensPullRequest("Retry uploads");
        oscar.comments(pr, "/hold");
        bob.unlabels(pr, HELD);
        bob.labels(pr, HELD);
        oscar.comments(pr, "/unhold");
        bob.unlabels(pr, HELD);
        story.bot().labels(pr, HELD);

        story.outsider("olga").comments(pr, "/unhold");

        assertThat(pr.labels()).containsExactly(HELD);
    }

    @Test
    void aHoldOutlastsItsCommentButNotItsLifting() {
        var pr = alice.opensPullRequest("Retry uploads");
        bob.deletes(bob.comments(pr, "/hold"));

        oscar.comments(pr, "/hold\n/unhold");
        assertThat(pr.labels()).containsExactly(HELD);

        alice.comments(pr, "/unhold");
        oscar.comments(pr, "/hold");
        oscar.comments(pr, "/unhold");
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void aStrangerCannotTakeOverAHoldThatAnotherPluginSet() {
        var pr = alice.opensPullRequest("Retry uploads");
        story.bot().labels(pr, HELD);

        oscar.comments(pr, "/hold");
        oscar.comments(pr, "/unhold");

        assertThat(pr.labels()).containsExactly(HELD);
    }

    @Test
    void whereRestrictionIsTurnedOffAnyoneLifts() {
        story.alsoConfigure(RESTRICTED.replace("true", "false"));
        var pr = alice.opensPullRequest("Retry uploads");
        bob.comments(pr, "/hold");

        oscar.comments(pr, "/unhold");

        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void aHoldCostsOneWriteAndNoRead() {
        var pr = alice.opensPullRequest("Retry uploads");

        assertThat(story.github().costOf(() -> bob.comments(pr, "/hold")))
                .containsExactly("POST /repos/acme/widgets/issues/1/labels");
    }

    @Test
    void aClosedPullRequestCanBeHeld() {
        var pr = alice.opensPullRequest("Retry uploads");
        alice.closes(pr);

        bob.comments(pr, "/hold");

        assertThat(pr.labels()).containsExactly(HELD);
    }

    @Test
    void theCommandWrittenLastWins() {
        var pr = alice.opensPullRequest("Retry uploads");

        story.github().webhooks().reverse(() -> {
            bob.comments(pr, "/unhold");
            bob.comments(pr, "/hold");
        });

        assertThat(pr.labels()).containsExactly(HELD);
    }

    @Test
    void whereRestrictedOnlyTrustedUsersLiftTheHoldsOfOthers() {
        story.alsoConfigure(RESTRICTED);
        var pr = oscar.opensPullRequest("Retry uploads");
        bob.comments(pr, "/hold");

        oscar.comments(pr, "/hold\n/unhold");
        assertThat(pr.labels()).containsExactly(HELD);
        assertThat(pr.replies())
                .containsExactly(
                        "@oscar Your hold is lifted, but another stands. Only trusted users can lift somebody else's hold."
                                + " Ask one to comment `/unhold`.");

        alice.comments(pr, "/unhold");
        assertThat(pr.labels()).isEmpty();
    }

    @Test
    void whereRestrictedAStrangerLiftsTheirOwnHoldButNotOneSetByHand() {
        story.alsoConfigure(RESTRICTED);
        var pr = oscar.opens(NewPull.titled("Retry uploads").describedAs("/hold"));

        oscar.comments(pr, "/unhold");
        assertThat(pr.labels()).isEmpty();

        bob.labels(pr, HELD);
        oscar.comments(pr, "/unhold");
        assertThat(pr.labels()).containsExactly(HELD);
    }

    @Test
    void whereRestrictedAStrangersCancelCannotOvertakeAHold() {
        story.alsoConfigure(RESTRICTED);
        var pr = oscar.opensPullRequest("Retry uploads");

        story.github().webhooks().reverse(() -> {
            bob.comments(pr, "/hold");
            oscar.comments(pr, "/unhold");
        });

        assertThat(pr.labels()).containsExactly(HELD);
    }
}
