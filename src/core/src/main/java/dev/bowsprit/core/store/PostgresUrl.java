package dev.bowsprit.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLDecoder;
import java.util.Optional;
import java.util.Set;
import org.postgresql.ds.PGSimpleDataSource;

/** Where a PostgreSQL database is. Neither its text nor any error about it holds the password. */
public final class PostgresUrl {
    private static final String FORMS = "the database's URL must be postgres://USER:PASSWORD@HOST/NAME"
            + " or jdbc:postgresql://HOST/NAME?user=USER&password=PASSWORD";

    private final PGSimpleDataSource source = new PGSimpleDataSource();

    /** Takes a JDBC URL or one as libpq has them. Throws {@link IllegalArgumentException} for anything else. */
    public PostgresUrl(String text) {
        source.setApplicationName("bowsprit");
        source.setConnectTimeout(3);
        source.setSocketTimeout(30);
        try {
            if (text.startsWith("jdbc:postgresql://")) {
                source.setUrl(text);
            } else {
                read(new URI(text));
            }
        } catch (URISyntaxException | IllegalArgumentException quotesThePassword) {
            throw new IllegalArgumentException(FORMS);
        }
    }

    public Optional<String> password() {
        return Optional.ofNullable(source.getPassword());
    }

    PGSimpleDataSource dataSource() {
        return source;
    }

    private void read(URI uri) {
        var authority = uri.getRawAuthority();
        if (authority == null || !Set.of("postgres", "postgresql").contains(String.valueOf(uri.getScheme()))) {
            throw new IllegalArgumentException(FORMS);
        }
        int at = authority.lastIndexOf('@');
        var query = uri.getRawQuery() == null ? "" : "?" + uri.getRawQuery();
        source.setUrl("jdbc:postgresql://" + authority.substring(at + 1) + uri.getRawPath() + query);
        if (at > 0) {
            var credentials = authority.substring(0, at).replace("+", "%2B").split(":", 2);
            source.setUser(URLDecoder.decode(credentials[0], UTF_8));
            if (credentials.length > 1) {
                source.setPassword(URLDecoder.decode(credentials[1], UTF_8));
            }
        }
    }

    @Override
    public String toString() {
        return "the database " + source.getDatabaseName() + " on " + String.join(", ", source.getServerNames());
    }
}
