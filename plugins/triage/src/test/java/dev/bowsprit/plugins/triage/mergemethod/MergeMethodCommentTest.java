package dev.bowsprit.plugins.triage.mergemethod;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MergeMethodCommentTest {
    @RegisterExtension
    final Story story = Story.withPlugins("merge-method-comment").prowConfig("""
            tide:
              squash_label: squash-it
              merge_method: {acme/widgets@rel: squash}
            """);

    private final Person alice = story.member("alice");

    @Test
    void aSecondCommitGetsOneCommentThatFollowsTheBaseBranch() {
        story.repo().createBranch("rel");
        var pr = alice.opensPullRequest("Faster");
        assertThat(pr.botComments()).isEmpty();

        alice.pushes(pr);
        alice.pushes(pr);
        assertThat(story.github().writes()).hasSize(1);
        assertThat(pr.botComments())
                .containsExactly("This pull request has several commits. The merge method here is `merge`,"
                        + " which keeps them all. To squash them, add the label `squash-it`.");

        alice.retargets(pr, "rel");
        assertThat(pr.botComments())
                .singleElement()
                .asString()
                .endsWith("`squash`, which makes them one. No label is set up to keep them.");
    }
}
