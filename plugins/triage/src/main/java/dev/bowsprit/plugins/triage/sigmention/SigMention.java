package dev.bowsprit.plugins.triage.sigmention;

import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.github.Event.Kind.OPENED;
import static dev.bowsprit.api.github.Event.Kind.POSTED;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Regex;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.config.Source;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.plugins.triage.shared.DefinedLabels;
import dev.bowsprit.support.text.MarkdownText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Labels an item for the groups that are mentioned in it. */
public final class SigMention implements Plugin {
    private static final int MAX_MENTIONS = 20;
    private static final Regex KUBERNETES = Regex.of(
            "@kubernetes/sig-([\\w-]*)-(misc|test-failures|pr-reviews|bugs|feature-requests|api-reviews|proposals)");
    private static final Map<String, String> KINDS =
            Map.of("bugs", "bug", "feature-requests", "feature", "api-reviews", "api-change", "proposals", "design");

    record Options(Optional<Regex> regexp, Source source) {
        Options {
            if (regexp.filter(pattern -> pattern.groupCount() == 0).isPresent()) {
                source.at("regexp").warn("it is ignored, as it has no group in parentheses for the name of the SIG");
                regexp = Optional.empty();
            }
        }
    }

    private static final Setting<Options> OPTIONS = Setting.overridable("sigmention", Options.class);

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("sigmention", "Adds `sig/` and `kind/` labels for the teams that a text mentions.")
                .setting(OPTIONS)
                .ownsLabels((turn, label) -> isMentioned(turn, label, Post::body))
                .differsFromProw((turn, found) ->
                        found.theirs() && !isMentioned(turn, found.label().orElseThrow(), SigMention::proseOf))
                .on(
                        when(OPENED, POSTED),
                        (turn, event) -> scan(turn, event.post().orElseThrow()));
    }

    private static List<Effect> scan(Turn turn, Post post) {
        if (turn.isBot(post.author())) {
            return List.of();
        }
        var defined = new DefinedLabels(turn, post);
        var effects = new ArrayList<Effect>();
        var mentions = new ArrayList<String>();
        for (var match : mentionsIn(turn, proseOf(post))) {
            defined.find(Label.of("sig/" + match.get(1))).ifPresent(sig -> {
                effects.add(labelPresent(sig));
                kindOf(match).flatMap(defined::find).map(Effects::labelPresent).ifPresent(effects::add);
                mentions.add(match.get(0).strip());
            });
        }
        TeamMentions.repeat(turn, post.author(), mentions).ifPresent(effects::add);
        return effects;
    }

    private static boolean isMentioned(Turn turn, Label label, Function<Post, String> text) {
        return Stream.concat(Stream.of(turn.item().description()), turn.item().posts().stream())
                .flatMap(post -> mentionsIn(turn, text.apply(post)).stream())
                .anyMatch(match -> label.equals(Label.of("sig/" + match.get(1)))
                        || kindOf(match).equals(Optional.of(label)));
    }

    private static String proseOf(Post post) {
        return String.join("\n", MarkdownText.proseLines(post.body()));
    }

    private static List<List<String>> mentionsIn(Turn turn, String text) {
        return turn.setting(OPTIONS).regexp().orElse(KUBERNETES).matchesIn(text, MAX_MENTIONS);
    }

    private static Optional<Label> kindOf(List<String> match) {
        return Optional.ofNullable(match.size() > 2 ? KINDS.get(match.get(2)) : null)
                .map(kind -> Label.of("kind/" + kind));
    }
}
