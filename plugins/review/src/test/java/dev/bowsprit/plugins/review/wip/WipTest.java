package dev.bowsprit.plugins.review.wip;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class WipTest {
    private static final String WIP = "do-not-merge/work-in-progress";

    @RegisterExtension
    final Story story = Story.withPlugins("wip");

    final Person alice = story.member("alice");

    @Test
    void onlyTheWordAtTheStartOfATitleCounts() {
        var titles = List.of("[WIP] Retry", "wip: retry", "WIP", "🚧WIP retry", "Wipe", "Drop WIP", "[[WIP]] Retry");

        assertThat(titles)
                .filteredOn(title -> alice.opensPullRequest(title).labels().contains(WIP))
                .containsExactly("[WIP] Retry", "wip: retry", "WIP", "🚧WIP retry");
    }

    @Test
    void theLabelFollowsThePresentStateWhateverTheOrderOfWebhooks() {
        var pr = alice.opens(NewPull.titled("WIP: retry").asDraft());
        alice.marksReady(pr);
        assertThat(pr.labels()).containsExactly(WIP);

        story.github().webhooks().reverse(() -> {
            alice.convertsToDraft(pr);
            alice.retitles(pr, "Retry");
            alice.marksReady(pr);
        });

        assertThat(pr.labelHistory()).containsExactly("+" + WIP, "-" + WIP);
        assertThat(pr.botComments()).isEmpty();
    }
}
