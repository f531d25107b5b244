package dev.bowsprit.api.github;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NamesTest {
    @Test
    void namesCompareInAnyCaseAndKeepTheirSpelling() {
        assertThat(Login.of("@Ana")).isEqualTo(Login.of("ana")).hasToString("Ana");
        assertThat(Label.of("Kind/Bug").after("kind/")).contains("Bug");
    }

    @ParameterizedTest
    @ValueSource(strings = {"acme", "acme/..", "../widgets", "a/b/c", "acme/a b", "acme/a?x=1"})
    void aRepositoryNameCannotLeaveAPath(String name) {
        assertThatIllegalArgumentException().isThrownBy(() -> RepoName.of(name));
    }
}
