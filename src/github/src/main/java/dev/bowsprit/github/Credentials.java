package dev.bowsprit.github;

import java.time.Clock;
import java.util.function.BiFunction;
import java.util.function.Supplier;

/** How Bowsprit signs in. Secrets are asked for whenever they are needed, so they can be rotated while it runs. */
public final class Credentials {
    private final BiFunction<Connector, Clock, Authentication> signIn;

    private Credentials(BiFunction<Connector, Clock, Authentication> signIn) {
        this.signIn = signIn;
    }

    /** The access token of a user. */
    public static Credentials token(Supplier<String> token) {
        return new Credentials((connector, clock) -> new UserToken(token, connector));
    }

    /**
     * A GitHub App, with any number of installations.
     *
     * @param id the App's id or client id
     * @param pem its private key, as PKCS#1 (the form that GitHub hands out) or PKCS#8
     */
    public static Credentials app(String id, Supplier<String> pem) {
        return new Credentials((connector, clock) -> new App(new AppKey(id, pem, clock), connector, clock));
    }

    Authentication signIn(Connector connector, Clock clock) {
        return signIn.apply(connector, clock);
    }
}
