package dev.bowsprit.sandbox;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class GraphQlTest extends WithoutBowsprit {
    @Test
    void anAppHasNoSuffixAndADeletedAuthorIsNull() {
        var pr = github.person("renovate[bot]").opens(NewPull.titled("Update").withoutFork());
        bob.comments(pr, "Bye.");
        bob.deletesAccount();

        var read = api.pull(
                "author { __typename login } comments(first: 1) { nodes { fullDatabaseId author { login } } }");

        assertThat(read.path("author").toString()).isEqualTo("{\"__typename\":\"Bot\",\"login\":\"renovate\"}");
        assertThat(read.at("/comments/nodes/0/author").isNull()).isTrue();
        assertThat(read.at("/comments/nodes/0/fullDatabaseId").isTextual()).isTrue();
    }

    @Test
    void connectionsPageInBothDirections() {
        var pr = alice.opensPullRequest("Retry uploads");
        Stream.of("a", "b", "c").forEach(text -> bob.comments(pr, text));

        var cursor = api.pull("comments(first: 2) { pageInfo { endCursor } }")
                .at("/comments/pageInfo/endCursor")
                .asText();
        var after = api.pull("comments(first: 2, after: '" + cursor + "') { nodes { body } pageInfo { hasNextPage } }");
        var before = api.pull("comments(last: 2, before: '" + cursor + "') { nodes { body } }");

        assertThat(after.findValuesAsText("body")).containsExactly("c");
        assertThat(after.findValuesAsText("hasNextPage")).containsExactly("false");
        assertThat(before.findValuesAsText("body")).containsExactly("a");
    }

    @Test
    void theTimelineHasForcePushesButNotPlainOnes() {
        var pr = alice.opensPullRequest("Retry uploads");
        alice.pushes(pr);
        bob.labels(pr, "lgtm");
        var squashed = alice.squashes(pr);

        var read = api.pull("""
                timelineItems(last: 9, itemTypes: [HEAD_REF_FORCE_PUSHED_EVENT]) {
                  totalCount nodes { ... on HeadRefForcePushedEvent { afterCommit { oid } } }
                }""");

        assertThat(read.at("/timelineItems/totalCount").asInt()).isOne();
        assertThat(read.findValuesAsText("oid")).containsExactly(squashed);
    }

    @Test
    void theRecordedBaseLagsBehindTheBranch() {
        var before = repo.tip("main");
        alice.opensPullRequest("Retry uploads");
        var after = repo.commit("main", Edits.of("other.txt", "x\n"));

        var read = api.pull("baseRefOid baseRef { target { oid } }");

        assertThat(read.path("baseRefOid").asText()).isEqualTo(before);
        assertThat(read.findValuesAsText("oid")).containsExactly(after);
    }

    @Test
    void whatIsNotFoundIsAnErrorBesideTheData() {
        var answer = api.query("{ viewer { login } repository(owner: 'acme', name: 'nothing') { url } }");

        assertThat(answer.status()).isEqualTo(200);
        assertThat(answer.at("/errors/0/type")).isEqualTo("NOT_FOUND");
        assertThat(answer.at("/data/viewer/login")).isEqualTo("bowsprit");
    }

    @Test
    void anUnknownFieldOrAnUnboundedConnectionFailsTheTest() {
        alice.opensPullRequest("Retry uploads");

        api.pull("mood");
        api.pull("labels { totalCount }");

        assertThat(github.takeUnmodelledRequests())
                .satisfiesExactly(
                        unknown -> assertThat(unknown).contains("mood"),
                        unbounded -> assertThat(unbounded).contains("`first` or `last`"));
    }
}
