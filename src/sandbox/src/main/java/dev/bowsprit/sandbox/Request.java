package dev.bowsprit.sandbox;

import java.util.stream.Collectors;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A request that the sandbox received.
 *
 * @param line method and decoded path, such as {@code POST /repos/acme/widgets/issues/1/labels} or {@code POST
 *     /acme/widgets.git/git-receive-pack}; for GraphQL, {@code POST /graphql} and the operation's name
 * @param query the query string, as sent
 * @param body empty for git
 * @param status 0 if it has had no answer
 */
public record Request(Kind kind, String line, String query, String body, int status) {
    public enum Kind {
        /** A REST {@code GET} or a GraphQL query. */
        READ,
        WRITE,
        /** An App finding its installation or getting a token, which costs no quota. */
        AUTHENTICATION,
        GIT
    }

    /** Whether the whole {@link #line} fits a pattern in which {@code *} stands for any text. */
    public boolean matches(String pattern) {
        var literals = Stream.of(pattern.split("\\*", -1)).map(Pattern::quote);
        return line.matches(literals.collect(Collectors.joining(".*")));
    }

    @Override
    public String toString() {
        return line;
    }
}
