package dev.bowsprit.web.dashboard;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.github.RepoName;
import dev.bowsprit.api.spi.Declaration;
import dev.bowsprit.core.Overview;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The commands and labels of the plugins that are on in a repository, from their declarations. */
record CommandsPage(Overview overview) {
    private static final Pattern ENDING = Pattern.compile("(?<=\\w{4})(?:ers?|als?|ing|ed|s)$");
    private static final Pattern FILLER = Pattern.compile("an?|the|my|i|to|do|does|is|not|can|may|how|who|what");
    private static final List<List<String>> SYNONYMS = List.of(
            List.of("undo", "cancel", "remove", "withdraw", "revoke", "lift", "reopen", "/un"),
            List.of("backport", "cherry-pick"),
            List.of("rerun", "retry", "retest"));

    /** @param forms the main syntax, then its aliases */
    record Usage(List<String> forms, String help, String who, String where) {
        static Usage of(Command command) {
            var forms = command.forms().stream().map(Object::toString).toList();
            return new Usage(
                    forms,
                    command.help(),
                    command.who().description(),
                    command.where().description());
        }
    }

    record LabelEntry(String name, String meaning) {}

    record PluginEntry(String name, String summary, List<Usage> commands, List<LabelEntry> labels) {}

    record Model(Optional<RepoName> repo, List<PluginEntry> plugins) {}

    void addTo(PageRoutes routes) {
        routes.page("/commands", request -> view(request, Optional.empty()));
        routes.page("/commands" + PageRoutes.REPO, request -> view(request, Optional.of(request.repo())));
    }

    private PageView view(PageRequest request, Optional<RepoName> repo) {
        var query = request.field("q").orElse("");
        var enabled = repo.map(overview.configuration()::pluginsFor);
        var entries = overview.plugins().stream()
                .filter(plugin ->
                        enabled.map(names -> names.contains(plugin.name())).orElse(true))
                .flatMap(plugin -> entry(plugin, query).stream());
        return new PageView("commands", PageView.Section.COMMANDS, "Commands", repo, new Model(repo, entries.toList()));
    }

    private static Optional<PluginEntry> entry(PluginSpec plugin, String query) {
        var commands = plugin.declared(Command.class).stream()
                .map(Usage::of)
                .filter(usage -> matches(
                        query, plugin.name(), plugin.summary(), String.join(" ", usage.forms), usage.help, usage.who))
                .toList();
        var labels = plugin.declared(Declaration.LabelMeaning.class).stream()
                .map(label -> new LabelEntry(label.label().toString(), label.meaning()))
                .filter(label -> matches(query, plugin.name(), label.name, label.meaning))
                .toList();
        boolean found = !commands.isEmpty() || !labels.isEmpty() || matches(query, plugin.name(), plugin.summary());
        return found
                ? Optional.of(new PluginEntry(plugin.name(), plugin.summary(), commands, labels))
                : Optional.empty();
    }

    private static boolean matches(String query, String... texts) {
        var text = String.join(" ", texts).toLowerCase(Locale.ROOT);
        return Stream.of(query.toLowerCase(Locale.ROOT).split("[\\s?`]+"))
                .filter(FILLER.asMatchPredicate().negate())
                .allMatch(word -> mentions(text, word)
                        || (word.startsWith("un") && mentions(text, "undo") && mentions(text, word.substring(2))));
    }

    /** Looks for the word without its ending, and for the words that commands use for the same thing. */
    private static boolean mentions(String text, String word) {
        var stem = ENDING.matcher(word).replaceFirst("");
        var synonyms = SYNONYMS.stream().filter(group -> group.contains(stem)).flatMap(List::stream);
        return Stream.concat(Stream.of(stem), synonyms).anyMatch(text::contains);
    }
}
