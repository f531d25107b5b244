package dev.bowsprit.plugins.triage.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.sandbox.Issue;
import dev.bowsprit.sandbox.Person;
import dev.bowsprit.sandbox.Story;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The timer's first run on a repository that has been neglected for years. */
class BacklogTest {
    @RegisterExtension
    final Story story = Story.withPlugins("lifecycle").alsoConfigure("bowsprit: {stale: {acme: {enabled: true}}}");

    private final Person alice = story.member("alice");

    @Test
    void aCheckCostsOneBatchAndHoldsUpNoCommand() {
        var fresh = alice.opensIssue("New", "");
        var backlog = oldIssues(10_000);
        var firstWarning = story.github().on("POST */comments").pauses();
        story.github().forgetRequests();

        story.withoutWaiting(() -> {
            story.timePasses(Duration.ofHours(1));
            firstWarning.awaitRequest();
            var command = story.github()
                    .on("POST */issues/" + fresh.number() + "/labels")
                    .pausesAfterTakingEffect();
            alice.comments(fresh, "/lifecycle active");
            command.awaitRequest();
            assertThat(fresh.labels()).containsExactly("lifecycle/active");
            command.release();
            firstWarning.release();
        });
        story.settles();

        assertThat(backlog).filteredOn(issue -> !issue.labels().isEmpty()).hasSize(100);
        assertThat(story.github().requests("GET */issues")).hasSizeLessThan(3);
        assertThat(story.github().requests()).hasSizeLessThan(320);
    }

    /** The clock stands still meanwhile, or a check would run on a backlog that is half made. */
    private List<Issue> oldIssues(int count) {
        var issues = new ArrayList<Issue>();
        story.github()
                .webhooks()
                .drop(() -> story.withinOneSecond(() -> story.withoutWaiting(() -> IntStream.range(0, count)
                        .forEach(number -> issues.add(alice.opensIssue("Old " + number, ""))))));
        story.settles();
        issues.forEach(issue -> issue.backdate(Duration.ofDays(400)));
        return issues;
    }
}
