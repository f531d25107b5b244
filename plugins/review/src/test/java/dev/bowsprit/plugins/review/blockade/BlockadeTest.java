package dev.bowsprit.plugins.review.blockade;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Edits;
import dev.bowsprit.sandbox.NewPull;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class BlockadeTest {
    private static final String BLOCKED = "do-not-merge/blocked-paths";

    @RegisterExtension
    final Story story = Story.withPlugins("blockade").alsoConfigure("""
            blockades:
            - repos: [acme]
              branchregexp: ^main$
              blockregexps: ['^frozen/', '(']
              exceptionregexps: ['\\.md$']
              explanation: Moved to the archive.
            - {repos: [acme/widgets], blockregexps: [KEYS]}
            """);

    final Person alice = story.member("alice");

    @Test
    void theNoticeListsWhatIsBlockedNow() {
        var pr = alice.opensPullRequest("Thaw", Edits.of(Map.of("frozen/a.go", "a", "frozen/b.md", "b", "c.go", "c")));
        assertThat(pr.botComments()).containsExactly("""
                This pull request changes protected paths.

                Moved to the archive.

                - `frozen/a.go`

                Take these changes out, and I will remove the label.""");

        alice.pushes(pr, Edits.of("frozen/KEYS.md", "k").deleting("frozen/a.go"));
        assertThat(pr.botComments())
                .singleElement()
                .asString()
                .contains("KEYS.md")
                .doesNotContain("a.go");

        alice.pushes(pr, Edits.none().deleting("frozen/KEYS.md"));
        assertThat(pr.labelHistory()).containsExactly("+" + BLOCKED, "-" + BLOCKED);
        assertThat(pr.botComments()).isEmpty();
    }

    @Test
    void neitherARenameNorANewBaseGetsAround() {
        story.repo().has("frozen/a.go", "package a\n").createBranch("next");
        var move = Edits.none().renaming("frozen/a.go", "thawed/a.go");
        var pr = alice.opens(NewPull.titled("Thaw").into("next").changing(move));
        assertThat(pr.labels()).isEmpty();

        alice.retargets(pr, "main");

        assertThat(pr.labels()).containsExactly(BLOCKED);
    }
}
