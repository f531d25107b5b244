package dev.bowsprit.core.owners;

import static dev.bowsprit.core.owners.Checkout.names;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InheritanceTest {
    private static final String NO_PARENTS = "options: {no_parent_owners: true}\n";
    private static final String AUTO_APPROVE = "options: {auto_approve_unowned_subfolders: true}\n";

    private final Checkout repo;

    InheritanceTest(@TempDir Path folder) throws IOException {
        repo = new Checkout(folder);
        repo.write("OWNERS", "approvers: [top]\nreviewers: [rae]\nlabels: [Area/All]\nemeritus_approvers: [old]");
    }

    @Test
    void collectsEachListFromTheNearestLevelToTheRoot() {
        repo.write("a/OWNERS", "approvers: [ana]\nrequired_reviewers: [sec]");
        repo.write("a/b/OWNERS", "reviewers: [bo]\nlabels: [area/b]");

        var owners = repo.of("a/b/c/d.go");

        assertThat(names(owners.approvers())).containsExactly("ana", "top");
        assertThat(names(owners.leafApprovers())).containsExactly("ana");
        assertThat(names(owners.reviewers())).containsExactly("bo", "rae");
        assertThat(names(owners.leafReviewers())).containsExactly("bo");
        assertThat(names(owners.requiredReviewers())).containsExactly("sec");
        assertThat(names(owners.labels())).containsExactly("area/b", "Area/All");
        assertThat(owners.approversFile()).isEqualTo("a/OWNERS");
        assertThat(owners.problems()).isEmpty();
        assertThat(repo.approvers("ab/c.go")).containsExactly("top");
    }

    @Test
    void noParentOwnersCutsOffOnlyTheListsThatHaveSomethingByThen() {
        repo.write("a/OWNERS", NO_PARENTS + "approvers: [ana]");
        repo.write("a/b/OWNERS", "labels: [area/b]");

        assertThat(repo.approvers("a/x.go")).containsExactly("ana");
        assertThat(names(repo.of("a/x.go").reviewers())).containsExactly("rae");
        assertThat(names(repo.of("a/x.go").labels())).containsExactly("Area/All");
        assertThat(names(repo.of("a/b/x.go").labels())).containsExactly("area/b");
    }

    @Test
    void everyFilterThatMatchesTheRelativePathContributes() {
        repo.write("a/OWNERS", NO_PARENTS + "filters:\n  '^b/': {approvers: [bo]}\n  '\\.md$': {approvers: [doc]}");

        assertThat(repo.approvers("a/b/x.md")).containsExactly("bo", "doc");
        assertThat(repo.approvers("a/c/b/x.md")).containsExactly("doc");
        assertThat(repo.approvers("a/x.MD")).containsExactly("top");
    }

    @Test
    void namesAreTextInAnyCaseFromAnyEditor() {
        repo.write(
                "OWNERS",
                "\uFEFFApprovers: &all\r\n- 007\r\n- 1e3\r\n- No\r\n- null\r\n- '@Ana'\r\n-\r\nreviewers: *all\r\n");

        assertThat(repo.approvers("x")).containsExactly("007", "1e3", "no", "null", "ana");
        assertThat(repo.of("x").reviewers()).hasSize(5);
    }

    @Test
    void aliasesExpandInEveryFormAndHideUsers() {
        repo.write("OWNERS_ALIASES", "aliases:\n  List: ['@Ana', 42]\n  set: {bo, ana}\n  none:\n  empty: []");
        repo.write("OWNERS", "approvers: [LIST, set, none, empty, cy]\nlabels: [set]");

        assertThat(repo.approvers("x")).containsExactly("ana", "42", "bo", "cy");
        assertThat(names(repo.of("x").labels())).containsExactly("set");
        assertThat(repo.problems("x")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"teams/new/OWNERS,false", "teams/quiet/a/b.go,false", "teams/list.txt,true", "teams/net/a/b.go,true"})
    void unownedSubfoldersNeedNoApprovalWhereAllowed(String path, boolean needsApproval) {
        repo.write("teams/OWNERS", AUTO_APPROVE + "approvers: [ana]");
        repo.write("teams/quiet/OWNERS", "reviewers: [bo]");
        repo.write("teams/net/OWNERS", "approvers: [bo]");

        assertThat(repo.of(path).needsApproval()).isEqualTo(needsApproval);
    }

    @Test
    void theWaiverNeverCoversTheRootsOwnFiles() {
        repo.write("OWNERS", AUTO_APPROVE + "approvers: [top]");

        assertThat(repo.of("OWNERS").needsApproval()).isTrue();
        assertThat(repo.of("a/b.go").needsApproval()).isFalse();
    }

    @Test
    void outsidersAreDroppedButMayBeRequiredReviewers() {
        repo.write(
                "a/OWNERS",
                NO_PARENTS + "approvers: [outsider]\nreviewers: [outsider]\nrequired_reviewers: [outsider]");

        var owners = repo.of("a/x.go");

        assertThat(names(owners.approvers())).containsExactly("top");
        assertThat(names(owners.reviewers())).containsExactly("rae");
        assertThat(names(owners.requiredReviewers())).containsExactly("outsider");
        assertThat(names(owners.droppedApprovers())).containsExactly("outsider");
        assertThat(repo.problems("a/x.go")).singleElement().asString().contains("no_parent_owners has no effect");
    }
}
