package dev.bowsprit.plugins.review.approve;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bowsprit.api.CommandLine;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VoteTest {
    @ParameterizedTest(name = "/{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            # command      | arguments            | vote                  | with lgtm_acts_as_approve
            approve        | ''                   | APPROVE               | APPROVE
            approve        | with thanks          | APPROVE               | APPROVE
            approve        | the cancel button    | APPROVE               | APPROVE
            approve        | cancellation is fine | APPROVE               | APPROVE
            approve        | No-Issue             | APPROVE_WITHOUT_ISSUE | APPROVE_WITHOUT_ISSUE
            approve        | no-issue please      | APPROVE               | APPROVE
            approve        | CANCEL               | WITHDRAW              | WITHDRAW
            approve        | cancel, sorry        | WITHDRAW              | WITHDRAW
            approve        | no-issue cancel      | WITHDRAW              | WITHDRAW
            remove-approve | for now              | WITHDRAW              | WITHDRAW
            lgtm           | ''                   |                       | APPROVE
            lgtm           | no-issue             |                       | APPROVE_WITHOUT_ISSUE
            lgtm           | cancel               |                       | WITHDRAW
            remove-lgtm    | ''                   |                       |
            approved       | ''                   |                       |
            """)
    void readsACommand(String name, String arguments, Vote plain, Vote withLgtm) {
        var line = new CommandLine(name, arguments);

        assertThat(Vote.of(line, false)).isEqualTo(Optional.ofNullable(plain));
        assertThat(Vote.of(line, true)).isEqualTo(Optional.ofNullable(withLgtm));
    }
}
