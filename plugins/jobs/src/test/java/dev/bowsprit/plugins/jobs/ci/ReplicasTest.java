package dev.bowsprit.plugins.jobs.ci;

import static dev.bowsprit.plugins.jobs.ci.JobFiles.job;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.bowsprit.api.RetryLater;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.plugins.jobs.runner.RunOutcome;
import dev.bowsprit.plugins.jobs.runs.RunPhase;
import dev.bowsprit.plugins.jobs.runs.RunSlot;
import dev.bowsprit.plugins.jobs.runs.RunStatus;
import dev.bowsprit.plugins.jobs.runs.StoredRun;
import dev.bowsprit.sandbox.Story;
import dev.bowsprit.sandbox.slack.SandboxSlack;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ReplicasTest {
    private static final RunOutcome PASSED = RunOutcome.ofExit(0);

    @RegisterExtension
    final Story story = Replica.story().prowConfig(periodics(job("nightly", "interval: 1h")));

    private final Replica first = new Replica(story);
    private final Replica second = new Replica(story);

    @BeforeEach
    void firstLeads() {
        first.leads = true;
    }

    @AfterEach
    void stop() {
        first.close();
        second.close();
    }

    @Test
    void aDeposedLeaderLetsGoUnaskedAndTheNextResumesTheSameRun() {
        first.services.tick();
        var before = first.runner.work("nightly");

        first.leads = false;
        await().atMost(Duration.ofMinutes(1)).until(() -> first.runner.running().isEmpty());
        second.leads = true;
        second.services.tick();

        assertThat(second.runner.history()).containsExactly("nightly");
        assertThat(second.runner.work("nightly").resumed()).isTrue();
        assertThat(second.runner.work("nightly").spec()).isEqualTo(before.spec());
    }

    @Test
    void aResultThatTheStoreCouldNotTakeIsKeptAndItsJobNotRepeated() {
        first.services.tick();
        first.canWrite = false;
        assertThatThrownBy(() -> first.runner.work("nightly").sink().ended(PASSED))
                .isInstanceOf(RetryLater.class);

        first.canWrite = true;
        first.services.tick();

        assertThat(first.runner.history()).hasSize(1);
        assertThat(first.services.store.latest(RunSlot.PERIODICS))
                .extracting(StoredRun::phase)
                .containsExactly(RunPhase.PASSED);
    }

    @Test
    void theNextLeaderKeepsTheSchedule() {
        first.services.tick();
        first.runner.passes("nightly");
        first.leads = false;
        second.leads = true;

        second.services.tick();
        assertThat(second.runner.history()).isEmpty();

        story.timePasses(Duration.ofHours(1));
        assertThatThrownBy(first.services::tick).isInstanceOf(RetryLater.class);
        second.services.tick();
        assertThat(second.runner.history()).hasSize(1);
    }

    @Test
    void theNextLeaderTellsSlackOfARunThatTheLastOnlyStored(@TempDir Path folder) throws IOException {
        try (var slack = new SandboxSlack()) {
            var token = Files.writeString(folder.resolve("token"), SandboxSlack.TOKEN);
            var toSlack = "reporter_config: {slack: {channel: ci, job_states_to_report: [triggered, pending],"
                    + " report_template: '{{.Status.State}}'}}";
            story.flag("--slack-endpoint", slack.endpoint().toString())
                    .flag("--slack-token-file", token.toString())
                    .alsoConfigure("bowsprit: {slack: {'*': {enabled: true}}}")
                    .prowConfig(periodics(job("nightly", "interval: 1h", toSlack)));
            story.botRestarts();
            try (var dying = new Replica(story);
                    var next = new Replica(story)) {
                dying.leads = true;
                dying.canPublish = false;
                assertThatThrownBy(dying.services::tick).isInstanceOf(RetryLater.class);

                dying.leads = false;
                next.leads = true;
                next.services.tick();
                story.timePasses(Duration.ofSeconds(5));
            }

            assertThat(slack.texts("ci")).containsExactly("triggered", "pending");
        }
    }

    @Test
    void aPeriodicBelongsToItsFirstRepository() {
        story.prowConfig(periodics(
                job("nobodys", "interval: 1h"),
                job("ours", "interval: 1h", "extra_refs: [{org: acme, repo: widgets, base_ref: main}]"),
                job("theirs", "interval: 1h", "extra_refs: [{org: acme, repo: tools, base_ref: main}]")));
        first.served = Optional.of(RepoName.of("acme/widgets"))::equals;

        first.services.tick();

        assertThat(first.runner.history()).containsExactly("ours");
    }

    @Test
    void anEventReadsNoRunsButItsOwn() {
        var jobs = IntStream.range(0, 60).mapToObj(i -> job("job-" + i, "interval: 1h"));
        story.prowConfig(periodics(jobs.toArray(String[]::new)) + "plank: {max_concurrency: 1}");
        first.services.tick();
        first.entriesRead.set(0);

        first.runner.passes("job-0");
        var ofPull = first.services.store.underWay(RepoName.of("acme/widgets").item(1));
        first.services.queue.abort(ofPull, RunStatus.FAILED);

        assertThat(first.runner.running()).containsExactly("job-1");
        assertThat(first.entriesRead).hasValueLessThan(15);
    }

    private static String periodics(String... jobs) {
        return "periodics: " + List.of(jobs) + "\n";
    }
}
