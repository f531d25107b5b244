package dev.bowsprit.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HistoryTest extends WithoutBowsprit {
    private final Pull pr = alice.opensPullRequest(
            "Retry uploads",
            Edits.of("a.txt", "a\n").withMessage("Add a"),
            Edits.of("b.txt", "b\n").withMessage("Add b"));
    private final String base = repo.commit("main", Edits.of("c.txt", "c\n"));

    @Test
    void aMergeCommitHasBothParents() {
        bob.merges(pr);

        assertThat(repo.log("main").get(0).parents()).containsExactly(base, pr.head());
        assertThat(pr.mergeCommit()).contains(repo.tip("main"));
        assertThat(pr.changedFiles()).containsExactly("a.txt", "b.txt");
    }

    @Test
    void aSquashIsOneCommitByTheAuthor() {
        bob.squashMerges(pr);

        var squashed = repo.log("main").get(0);
        assertThat(squashed.parents()).containsExactly(base);
        assertThat(squashed.subject()).isEqualTo("Retry uploads (#1)");
        assertThat(squashed.author()).startsWith("alice ");
        assertThat(Stream.of("a.txt", "b.txt", "c.txt"))
                .allMatch(path -> repo.file("main", path).isPresent());
    }

    @Test
    void aRebaseKeepsAuthorsAndMessagesUnderNewIds() {
        bob.rebaseMerges(pr);

        var landed = repo.log("main").subList(0, 2);
        assertThat(landed).extracting(Commit::subject).containsExactly("Add b", "Add a");
        assertThat(landed)
                .allMatch(commit -> commit.author().startsWith("alice ")
                        && commit.committer().startsWith("bob "));
        assertThat(landed).extracting(Commit::id).doesNotContain(pr.head());
    }

    @Test
    void aConflictMergesNothing() {
        var tip = repo.commit("main", Edits.of("a.txt", "other\n"));

        assertThatThrownBy(() -> bob.merges(pr)).hasMessageContaining("conflict");
        assertThat(pr.isOpen()).isTrue();
        assertThat(repo.tip("main")).isEqualTo(tip);
    }

    @Test
    void squashingKeepsTheTree() {
        var tree = pr.commits().get(1).tree();

        alice.squashes(pr);

        assertThat(pr.commits()).extracting(Commit::tree).containsExactly(tree);
    }

    @Test
    void catchingUpWithTheBaseChangesNoMoreFiles() {
        alice.updatesBranch(pr);
        assertThat(pr.commits()).hasSize(3);
        assertThat(pr.changedFiles()).containsExactly("a.txt", "b.txt");

        alice.rebases(pr);
        assertThat(pr.commits()).extracting(Commit::subject).containsExactly("Add a", "Add b");
    }

    @Test
    void aRenameIsOneFileWithItsOldName() {
        alice.forcePushes(pr, Edits.none().renaming("README.md", "docs/README.md"));

        var files = api.get("~/pulls/1/files");

        assertThat(files.json()).hasSize(1);
        assertThat(files.at("/0/previous_filename")).isEqualTo("README.md");
    }

    @Test
    void aForkHasBranchesOfItsOwn() {
        var fork = pr.headRepo().createBranch("only-here");
        repo.createBranch("only-upstream");

        assertThat(repo.branches()).containsExactly("main", "only-upstream");
        assertThat(fork.branches()).containsExactly("main", "only-here", pr.headBranch());
        assertThat(fork.tip("main")).isNotEqualTo(base);
    }

    @Test
    void deletingTheHeadBranchClosesThePullRequest() {
        alice.deletesBranch(pr.headRepo(), pr.headBranch());

        assertThat(pr.isOpen()).isFalse();
        assertThat(repo.tip("refs/pull/1/head")).isEqualTo(pr.head());
    }
}
