package dev.bowsprit.plugins.jobs.ci;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.bowsprit.sandbox.Pull;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Job configuration for stories, and what people see of its results. */
public final class JobFiles {

    private JobFiles() {}

    /** A job that runs only when asked to, with further keys such as {@code "optional: true"}. */
    public static String job(String name, String... keys) {
        return script(name, "true", keys);
    }

    public static String always(String name, String... keys) {
        return job(
                name,
                Stream.concat(Stream.of("always_run: true"), Stream.of(keys)).toArray(String[]::new));
    }

    public static String script(String name, String script, String... keys) {
        var container = "{image: shell, command: [sh, -ec, %s]}".formatted(new TextNode(script));
        var more = Stream.of(keys).map(key -> ", " + key).collect(Collectors.joining());
        return "{name: %s, decorate: true, spec: {containers: [%s]}%s}".formatted(name, container, more);
    }

    public static String presubmits(String... jobs) {
        return "presubmits: {acme/widgets: " + List.of(jobs) + "}\n";
    }

    /** The text of a {@code .prow.yaml}, one job to a line. */
    public static String inRepo(String... jobs) {
        return "presubmits:\n- " + String.join("\n- ", jobs) + "\n";
    }

    /** The state of each status on the head, as in {@code unit=PENDING}, in order of context. */
    public static List<String> states(Pull pr) {
        return pr.statuses().stream()
                .map(status -> status.context() + "=" + status.state())
                .sorted()
                .toList();
    }

    /** A status's description without its padding. */
    public static String description(Pull pr, String context) {
        return pr.status(context).orElseThrow().description().replace("\u2001", "");
    }
}
