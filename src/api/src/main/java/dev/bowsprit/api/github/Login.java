package dev.bowsprit.api.github;

/** An account's name, in any letter case. An App's always ends in {@code [bot]}. */
public final class Login extends Name implements Comparable<Login> {
    private Login(String login) {
        super(login);
    }

    /** Drops one leading {@code @}. */
    public static Login of(String login) {
        return new Login(login.startsWith("@") ? login.substring(1) : login);
    }

    public boolean isApp() {
        return key().endsWith("[bot]");
    }

    /** The form that notifies its owner. */
    public String mention() {
        return "@" + this;
    }

    @Override
    public int compareTo(Login other) {
        return key().compareTo(other.key());
    }
}
