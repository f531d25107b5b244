package dev.bowsprit.web.dashboard;

import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.any;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.spi.Insight;
import dev.bowsprit.core.Overview;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PublicityTest {
    private static final Instant START = Instant.parse("2026-03-02T09:00:00Z");

    private final Overview overview = mock(Overview.class);

    @Test
    void readersCannotCauseMoreQuestionsThanTheAllowance() {
        try (var publicity = new Publicity(overview, mock(Insight.class))) {
            when(overview.now()).thenReturn(START);
            IntStream.range(0, 2 * Publicity.QUESTIONS_PER_HOUR).forEach(number -> lookAt(publicity, number));
            verify(overview, times(Publicity.QUESTIONS_PER_HOUR)).askWhetherPrivate(any());

            when(overview.now()).thenReturn(START.plus(Duration.ofMinutes(61)));
            lookAt(publicity, 0);
            verify(overview, times(Publicity.QUESTIONS_PER_HOUR + 1)).askWhetherPrivate(any());
        }
    }

    private static void lookAt(Publicity publicity, int number) {
        long deadline = System.nanoTime() + Duration.ofMinutes(1).toNanos();
        assertThat(publicity.of(RepoName.of("acme/repo" + number), deadline)).isEmpty();
    }
}
