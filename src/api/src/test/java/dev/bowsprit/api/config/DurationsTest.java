package dev.bowsprit.api.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DurationsTest {
    @ParameterizedTest
    @CsvSource({
        "0,PT0S",
        "90s,PT1M30S",
        "1h30m,PT1H30M",
        "1.5h,PT1H30M",
        ".5s,PT0.5S",
        "24h0m0s,P1D",
        "90d,P90D",
        "1ms2us3ns,PT0.001002003S",
        "5µs,PT0.000005S"
    })
    void readsGosNotationAndDays(String text, Duration expected) {
        assertThat(Durations.parse(text)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "5", "h", "1 h", "1w", "-1s", "1h30", "PT1H"})
    void refusesAnythingElse(String text) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse(text))
                .withMessageContaining("such as 90s");
    }

    @Test
    void refusesWhatWouldOverflow() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Durations.parse("999999d"))
                .withMessageContaining("292 years");
    }
}
