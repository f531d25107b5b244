package dev.bowsprit.plugins.review.approve;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IssueLinkTest {
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Fixes #12                                   | true
            https://github.com/acme/tools.js/issues/12  | true
            ACME/widgets/issues/12                      | true
            https://github.com/other/widgets/issues/12  | false
            https://github.com/acme/widgets/pull/12     | false
            Fixes #                                     | false
            Fixes #0                                    | false
            """)
    void findsAnIssueOfTheOrganization(String description, boolean linked) {
        assertThat(IssueLink.isIn(description, "acme")).isEqualTo(linked);
    }
}
