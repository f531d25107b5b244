package dev.bowsprit.sandbox;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class FaultTest extends WithoutBowsprit {
    private final Issue issue = alice.opensIssue("Uploads fail", "");

    @Test
    void aFaultStrikesOnlyTheChosenRequests() {
        github.on("POST */comments").skipping(1).times(2).fails(502);

        api.get("~");
        IntStream.range(0, 4).forEach(attempt -> comment());

        assertThat(github.requests()).extracting(Request::status).containsExactly(200, 201, 502, 502, 201);
        assertThat(issue.comments()).hasSize(2);
    }

    @Test
    void aFailureMayHideAWriteThatTookEffect() {
        github.on("POST *").failsAfterTakingEffect(502);
        github.on("POST *").disconnectsAfterTakingEffect();
        github.on("POST *").disconnects();

        assertThat(comment().status()).isEqualTo(502);
        assertThatThrownBy(this::comment).isInstanceOf(UncheckedIOException.class);
        assertThatThrownBy(this::comment).isInstanceOf(UncheckedIOException.class);
        assertThat(issue.comments()).hasSize(2);
    }

    @Test
    void aPausedRequestHoldsUpNoOther() {
        var pause = github.on("POST *").pauses();
        var paused = CompletableFuture.supplyAsync(this::comment);
        pause.awaitRequest();

        assertThat(api.get("~/issues/1/comments").json()).isEmpty();

        pause.release();
        assertThat(paused.join().status()).isEqualTo(201);
    }

    @Test
    void theQuotaComesBackByTheClock() {
        github.on("*").exhaustsQuotaFor(Duration.ofMinutes(20));

        var refused = comment();
        assertThat(refused.status()).isEqualTo(403);
        assertThat(refused.header("X-RateLimit-Reset"))
                .isEqualTo(String.valueOf(clock.instant().getEpochSecond() + 1200));
        assertThat(api.query("{ viewer { login } }").at("/errors/0/type")).isEqualTo("RATE_LIMITED");

        clock.advance(Duration.ofMinutes(20));
        assertThat(comment().status()).isEqualTo(201);
    }

    @Test
    void theSecondaryLimitSaysHowLongToWait() {
        github.on("*").always().hitsSecondaryLimit(Duration.ofMinutes(1));
        assertThat(comment().header("Retry-After")).isEqualTo("60");

        github.recovers();
        assertThat(comment().status()).isEqualTo(201);
    }

    private Api.Answer comment() {
        return api.send("POST", "~/issues/1/comments", "{'body': 'Seen.'}");
    }
}
