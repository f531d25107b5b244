package dev.bowsprit.core.config;

import dev.bowsprit.api.config.Regex;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The rules of {@code .prowignore} files, which are written like {@code .gitignore}. They become RE2 patterns, as a pull
 * request can bring its own. Paths have {@code /} between folders. Immutable.
 */
final class Ignores {
    static final String FILE = ".prowignore";
    static final Ignores NONE = new Ignores(List.of());

    private static final int MAX_RULES = 200;
    private static final int MAX_RULE_LENGTH = 500;
    private static final Pattern TOKEN = Pattern.compile("(?<=^|/)\\*\\*(?:/|$)|\\\\.|\\[[!^]?[^]\\[]+]|.");

    private record Rule(String folder, Regex pattern, boolean foldersOnly, boolean hides) {
        boolean matches(String path, boolean isFolder) {
            return (isFolder || !foldersOnly)
                    && path.startsWith(folder)
                    && pattern.isFoundIn(path.substring(folder.length()));
        }
    }

    private final List<Rule> rules;

    private Ignores(List<Rule> rules) {
        this.rules = rules;
    }

    /**
     * Adds a file's rules, which beat the earlier ones. Throws {@link IllegalArgumentException} for an invalid one.
     *
     * @param folder where the file is: empty, or ending in a slash
     */
    Ignores and(String folder, String text) {
        var lines = text.replace("\uFEFF", "")
                .lines()
                .map(String::stripTrailing)
                .filter(line -> !line.isEmpty() && !line.startsWith("#"))
                .toList();
        if (rules.size() + lines.size() > MAX_RULES
                || lines.stream().anyMatch(line -> line.length() > MAX_RULE_LENGTH)) {
            throw new IllegalArgumentException(
                    "%s is over the limit of %d rules of %d characters".formatted(FILE, MAX_RULES, MAX_RULE_LENGTH));
        }
        return new Ignores(Stream.concat(rules.stream(), lines.stream().map(line -> rule(folder, line)))
                .toList());
    }

    boolean hides(String path, boolean isFolder) {
        return rules.stream()
                .filter(rule -> rule.matches(path, isFolder))
                .reduce((earlier, later) -> later)
                .filter(Rule::hides)
                .isPresent();
    }

    boolean hidesFileOrParent(String path) {
        return hides(path, false)
                || IntStream.range(0, path.length())
                        .anyMatch(end -> path.charAt(end) == '/' && hides(path.substring(0, end), true));
    }

    private static Rule rule(String folder, String line) {
        var glob = line.replaceFirst("^!", "").replaceFirst("/$", "");
        var body = TOKEN.matcher(glob.replaceFirst("^/", ""))
                .results()
                .map(token -> translate(token.group()))
                .collect(Collectors.joining());
        var start = glob.contains("/") ? "^" : "(?:^|/)";
        return new Rule(folder, Regex.of(start + body + "$"), line.endsWith("/"), !line.startsWith("!"));
    }

    private static String translate(String token) {
        return switch (token) {
            case "**/" -> "(?:.*/)?";
            case "**" -> ".*";
            case "*" -> "[^/]*";
            case "?" -> "[^/]";
            default ->
                token.length() > 2
                        ? token.replaceFirst("^\\[!", "[^")
                        : Pattern.quote(token.replaceFirst("^\\\\(?=.)", ""));
        };
    }
}
