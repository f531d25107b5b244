package dev.bowsprit.core.config.yaml;

import java.util.List;
import org.yaml.snakeyaml.error.MarkedYAMLException;

/** Adds the likely fix to SnakeYAML's complaints, and leaves out its excerpt, as the file may be a secret. */
final class SyntaxErrors {
    /** Comes along when YAML is copied from a web page, and looks like any other space. */
    static final String NO_BREAK_SPACE = "\u00A0";

    private record Fix(String symptom, String advice) {}

    private static final List<Fix> FIXES = List.of(
            new Fix(NO_BREAK_SPACE, "replace the no-break space (U+00A0) with a plain one"),
            new Fix("```", "remove the Markdown fence"),
            new Fix("(TAB)", "use spaces, not tabs"),
            new Fix("cannot start any token", "put the value in quotes"),
            new Fix("scanning an alias", "put a value that starts with * in quotes"),
            new Fix("unknown escape", "double the backslash, or use single quotes"),
            new Fix("quoted scalar", "close the quotes"),
            new Fix("flow sequence", "close the [ and put commas between its items"),
            new Fix("flow mapping", "close the { and put commas between its entries"),
            new Fix("could not find expected ':'", "put a colon and a space after the key"),
            new Fix("mapping values are not allowed", "check the indentation, and quote any value with \": \" in it"));

    private SyntaxErrors() {}

    static YamlException explain(String file, String text, MarkedYAMLException error) {
        int line = error.getProblemMark() == null ? 0 : error.getProblemMark().getLine() + 1;
        int start =
                error.getContextMark() == null ? line : error.getContextMark().getLine() + 1;
        var source = text.lines().skip(Math.max(0, start - 1)).findFirst().orElse("");
        var complaint = error.getProblem() + " " + error.getContext() + " " + source;
        var advice = FIXES.stream()
                .filter(fix -> complaint.contains(fix.symptom()))
                .map(Fix::advice)
                .findFirst();
        var problem = "invalid YAML: " + error.getProblem().replaceFirst("\\. \\(Do not use.*", "");
        // What is left open is noticed only further down, but is mended where it begins.
        return advice.map(fix -> new YamlException(new Location(file, start), problem + "; " + fix))
                .orElseGet(() -> new YamlException(new Location(file, line), problem + "; check the indentation"));
    }
}
