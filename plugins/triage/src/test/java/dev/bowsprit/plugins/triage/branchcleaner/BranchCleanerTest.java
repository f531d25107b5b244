package dev.bowsprit.plugins.triage.branchcleaner;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Pull;
import dev.bowsprit.sandbox.Story;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BranchCleanerTest {
    @RegisterExtension
    final Story story = Story.withPlugins("branchcleaner").alsoConfigure("""
            branch_cleaner:
              preserved_branches: {acme: ["^keep-"], acme/widgets: ["c++"]}
            """);

    private final Person alice = story.member("alice");

    @Test
    void aMergedBranchGoesUnlessItIsPreservedOrAForks() {
        alice.closes(open("abandoned"));
        var forked = alice.opens(NewPull.titled("From a fork").fromBranch("namesake"));
        story.repo().createBranch("namesake", forked.head());
        alice.merges(forked);

        Stream.of("keep-me", "c++", "feature/done").forEach(branch -> alice.merges(open(branch)));

        assertThat(story.repo().branches())
                .containsExactlyInAnyOrder("main", "abandoned", "namesake", "keep-me", "c++");
    }

    @Test
    void aBranchThatAnotherPullRequestBuildsOnStays() {
        var first = open("first");
        alice.opens(NewPull.titled("Second").into("first"));

        alice.merges(first);

        assertThat(story.repo().branches()).contains("first");
    }

    @Test
    void aBranchThatHasMovedSinceStays() {
        var pr = open("topic");

        story.github().webhooks().delay(() -> {
            alice.merges(pr);
            alice.pushes(story.repo(), "topic", Edits.of("more.txt", "More\n"));
        });

        assertThat(story.repo().branches()).contains("topic");
    }

    private Pull open(String branch) {
        return alice.opens(NewPull.titled(branch).fromBranch(branch).withoutFork());
    }
}
