package dev.bowsprit.api.ci;

import java.util.List;

/** The answer to a request for runs. */
public sealed interface Launch {
    /** Each job that was asked for is under way or has its result. */
    record Started() implements Launch {}

    /** Nothing was started: a trusted user must first comment {@code /ok-to-test} on these pull requests. */
    record Untrusted(List<Integer> numbers) implements Launch {}

    /** Nothing was started, for a reason that asking again will not change, such as there being no runner. Plain text. */
    record Impossible(String reason) implements Launch {}
}
