package dev.bowsprit.plugins.review.mergecommitblocker;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MergeCommitBlockerTest {
    @RegisterExtension
    final Story story = Story.withPlugins("mergecommitblocker");

    final Person alice = story.member("alice");

    @Test
    void aMergeCommitBlocksUntilItIsGone() {
        var pr = alice.opensPullRequest("Retry uploads");
        alice.merges(alice.opensPullRequest("Something else"));

        var merge = alice.updatesBranch(pr);
        assertThat(pr.labels()).containsExactly("do-not-merge/contains-merge-commits");
        assertThat(pr.botComments()).singleElement().asString().contains(merge, "Rebase on `main`");

        alice.squashes(pr);
        assertThat(pr.labels()).isEmpty();
        assertThat(pr.botComments()).isEmpty();
    }
}
