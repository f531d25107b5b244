package dev.bowsprit.api.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RegexTest {
    @Test
    void matchesAnywhere() {
        assertThat(Regex.of("main").isFoundIn("maintenance")).isTrue();
        assertThat(Regex.of("^main$").isFoundIn("maintenance")).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"(?=a), invalid RE2", "((a{1000}){1000}){1000}, too large"})
    void saysWhyAPatternIsRefused(String pattern, String reason) {
        assertThatIllegalArgumentException().isThrownBy(() -> Regex.of(pattern)).withMessageContaining(reason);
    }

    @Test
    void listsTheFirstMatchesWithTheirGroups() {
        assertThat(Regex.of("(a)(b)?").matchesIn("ab a ab", 2))
                .containsExactly(List.of("ab", "a", "b"), List.of("a", "a", ""));
    }
}
