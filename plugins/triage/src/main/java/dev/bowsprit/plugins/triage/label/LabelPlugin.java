package dev.bowsprit.plugins.triage.label;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCommanded;
import static dev.bowsprit.api.github.Event.Kind.LABELED;

import dev.bowsprit.api.Command;
import dev.bowsprit.api.Context;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.text.Markdown;
import java.util.List;
import java.util.Optional;
import java.util.TreeSet;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Lets people without write access label issues and pull requests. */
public final class LabelPlugin implements Plugin {
    private static final List<String> PREFIXES =
            List.of("area", "committee", "kind", "language", "priority", "sig", "triage", "wg");
    private static final String REMOVE = "remove-";
    private static final int MAX_PER_POST = 100;

    @Override
    public PluginSpec spec() {
        var spec = PluginSpec.named("label", "Adds and removes labels that the repository defines.")
                .recommended()
                .firstSettings(LabelSettings.SETTING, FirstLabels::yaml)
                .setting(LabelSettings.SETTING)
                .setting(LabelSettings.OWN)
                .command(syntax("/label <name...>")
                        .notInHtmlComments()
                        .help("Adds one label that is listed in `additional_labels` or `restricted_labels`.")
                        .runs(call -> listed(call, Labeller::add)))
                .command(syntax("/remove-label <name...>")
                        .notInHtmlComments()
                        .help("Removes such a label.")
                        .runs(call -> listed(call, Labeller::remove)))
                .on(whenCommanded(), LabelPlugin::extraPrefixes)
                .on(when(LABELED).onPullRequests(), LabelPlugin::assign)
                .ownsLabels(LabelPlugin::canSet)
                .differsFromProw((turn, found) -> found.label()
                        .filter(label -> label.key().contains(" ")
                                && PREFIXES.stream()
                                        .anyMatch(prefix ->
                                                label.after(prefix + "/").isPresent()))
                        .isPresent())
                .guardsLabels(LabelPlugin::objection);
        for (var prefix : PREFIXES) {
            spec = spec.command(prefixed(prefix, prefix, "Adds")).command(prefixed(REMOVE + prefix, prefix, "Removes"));
        }
        return spec;
    }

    private static boolean canSet(Context context, Label label) {
        var settings = context.setting(LabelSettings.SETTING);
        return settings.additionalLabels().contains(label)
                || Stream.concat(PREFIXES.stream(), context.setting(LabelSettings.OWN).extraPrefixes().stream())
                        .anyMatch(prefix -> label.after(prefix + "/").isPresent())
                || new RestrictedLabels(context).labels().anyMatch(label::equals);
    }

    private static Command prefixed(String name, String prefix, String verb) {
        return syntax("/" + name + " <names...>")
                .notInHtmlComments()
                .help(verb + " `" + prefix + "/<name>` for each name."
                        + (name.equals("triage") ? " Only members of the organization can add `triage/accepted`." : ""))
                .runs(call -> apply(
                        new Labeller(call, call.post()), name, call.arguments().text("names")));
    }

    private static List<Effect> apply(Labeller labeller, String command, String arguments) {
        var labels = labeller.named(prefixOf(command), arguments);
        return command.startsWith(REMOVE) ? labeller.remove(labels) : labeller.add(labels);
    }

    private static String prefixOf(String command) {
        return command.startsWith(REMOVE) ? command.substring(REMOVE.length()) : command;
    }

    private static List<Effect> listed(Invocation call, BiFunction<Labeller, List<Label>, List<Effect>> action) {
        var label = Label.of(String.join(" ", call.arguments().words("name")));
        var listed = new TreeSet<>(call.setting(LabelSettings.SETTING).additionalLabels());
        new RestrictedLabels(call).labels().forEach(listed::add);
        if (listed.contains(label)) {
            return action.apply(new Labeller(call, call.post()), List.of(label));
        }
        var names = listed.stream().map(name -> Markdown.code(name.toString())).toList();
        var advice = names.isEmpty()
                ? "No label is listed under `label.additional_labels`."
                : "It takes one of " + Markdown.series(names, "or") + ".";
        return List.of(reply("This command cannot change " + Markdown.code(label.toString()) + ". " + advice));
    }

    private static List<Effect> extraPrefixes(Turn turn, Event event) {
        var prefixes = turn.setting(LabelSettings.OWN).extraPrefixes().stream()
                .filter(prefix -> !PREFIXES.contains(prefix))
                .toList();
        var post = event.post().orElseThrow();
        if (prefixes.isEmpty() || turn.isBot(post.author())) {
            return List.of();
        }
        var labeller = new Labeller(turn, post);
        return turn.commandsIn(post.body()).stream()
                .filter(line -> prefixes.contains(prefixOf(line.name())))
                .filter(line -> !line.hidden() && !line.arguments().isEmpty())
                .limit(MAX_PER_POST)
                .flatMap(line -> apply(labeller, line.name(), line.arguments()).stream())
                .toList();
    }

    private static Optional<String> objection(Turn turn, Login writer, Label label) {
        return turn.setting(LabelSettings.OWN).restrictAllCommands()
                ? new RestrictedLabels(turn).refusal(writer, label)
                : Optional.empty();
    }

    private static List<Effect> assign(Turn turn, Event event) {
        var label = event.label().orElseThrow();
        return new RestrictedLabels(turn)
                .assigneesFor(label)
                .map(user -> Effects.assigned(user).because("assign_on names " + label))
                .toList();
    }
}
