package dev.bowsprit.github;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.spi.GitHub.Urgency;
import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WritePacerTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

    /** How many writes get through at one moment. */
    private static long burst(WritePacer pacer, Urgency urgency, Instant now) {
        return IntStream.range(0, 1000)
                .takeWhile(any -> pacer.take(urgency, "acme", false, now).isEmpty())
                .count();
    }

    @ParameterizedTest
    @CsvSource({"80,40,24,16", "6,3,2,1", "1,1,0,0", "0,1000,1000,1000"})
    void eachUrgencyLeavesSomeForTheNext(int allowance, long background, long interactive, long blocking) {
        var pacer = new WritePacer(allowance);

        assertThat(burst(pacer, Urgency.BACKGROUND, NOON)).isEqualTo(background);
        assertThat(burst(pacer, Urgency.INTERACTIVE, NOON)).isEqualTo(interactive);
        assertThat(burst(pacer, Urgency.BLOCKING, NOON)).isEqualTo(blocking);
    }

    @Test
    void theWaitEndsWhenTheOldestWriteLeavesTheMinute() {
        var pacer = new WritePacer(2);
        pacer.take(Urgency.BLOCKING, "acme", false, NOON);
        pacer.take(Urgency.BLOCKING, "acme", false, NOON.plusSeconds(20));

        assertThat(pacer.take(Urgency.BLOCKING, "acme", false, NOON.plusSeconds(45)))
                .contains(Duration.ofSeconds(15));
        assertThat(burst(pacer, Urgency.BLOCKING, NOON.plusSeconds(60))).isOne();
    }

    @Test
    void thoseThatWaitComeBackOneForEachOpening() {
        var pacer = new WritePacer(2);
        pacer.take(Urgency.BLOCKING, "acme", false, NOON);
        pacer.take(Urgency.BLOCKING, "acme", false, NOON.plusSeconds(20));

        var waits = IntStream.range(0, 4)
                .mapToObj(any -> pacer.take(Urgency.BLOCKING, "acme", false, NOON.plusSeconds(45))
                        .orElseThrow())
                .toList();

        assertThat(waits).map(Duration::toSeconds).containsExactly(15L, 35L, 75L, 95L);
        assertThat(waits)
                .allMatch(wait -> pacer.take(
                                Urgency.BLOCKING,
                                "acme",
                                false,
                                NOON.plusSeconds(45).plus(wait))
                        .isEmpty());
    }

    @ParameterizedTest
    @CsvSource({"80,BLOCKING,500", "80,INTERACTIVE,400", "80,BACKGROUND,250", "160,BLOCKING,1000"})
    void everyHourHasAnAllowanceToo(int perMinute, Urgency urgency, long perHour) {
        var pacer = new WritePacer(perMinute);

        long written = LongStream.range(0, 5 * 60)
                .map(minute -> burst(pacer, urgency, NOON.plusSeconds(60 * minute)))
                .sum();

        assertThat(written).isEqualTo(5 * perHour);
    }
}
