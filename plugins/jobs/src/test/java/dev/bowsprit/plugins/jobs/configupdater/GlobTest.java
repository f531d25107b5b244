package dev.bowsprit.plugins.jobs.configupdater;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            jobs/**/*.yaml      | jobs/a.yaml       | true
            jobs/**/*.yaml      | jobs/x/y/a.yaml   | true
            jobs/*.yaml         | jobs/x/a.yaml     | false
            jobs/*.yaml         | old/jobs/a.yaml   | false
            *.{yaml,yml}        | a.yml             | true
            a,b.yaml            | a                 | false
            a.yaml              | axyaml            | false
            release-2.[4-9]     | release-2.5       | true
            release-2.[!4-9]    | release-2.5       | false
            größe?(1)+          | größen(1)+        | true
            """)
    void matchesWholePaths(String pattern, String path, boolean expected) {
        assertThat(Glob.of(pattern).matches(path)).isEqualTo(expected);
    }

    @Test
    void refusesALoneBrace() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Glob.of("*.{yaml"))
                .withMessageContaining("do not pair up");
    }
}
