package dev.bowsprit.github;

import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the small things that recur in GraphQL answers and webhooks. */
final class Nodes {
    static final Login GHOST = Login.of("ghost");

    private Nodes() {}

    /** GraphQL leaves {@code [bot]} off an App's login, which would let it pass for the user of that name. */
    static Login login(Json account) {
        if (!account.isPresent()) {
            return GHOST;
        }
        var login = account.at("login").as(Login::of, "a login");
        return account.at("__typename").is("Bot") && !login.isApp() ? Login.of(login + "[bot]") : login;
    }

    static Label label(Json label) {
        return label.at("name").as(Label::of, "a label's name");
    }

    /** Keeps GitHub's order. */
    static <T> Set<T> setOf(Stream<T> members) {
        return Collections.unmodifiableSet(members.collect(Collectors.<T, Set<T>>toCollection(LinkedHashSet::new)));
    }
}
