package dev.bowsprit.plugins.review.assign;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.assigned;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Effects.reviewRequested;
import static dev.bowsprit.api.Effects.teamReviewRequested;
import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.CommandLine;
import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.shadow.Compared;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Stream;

/** Lets people without write access choose assignees and reviewers. GitHub decides who is eligible. */
public final class Assign implements Plugin {
    /** A refused list is retried name by name, so its length is a cost. */
    private static final int MAX_NAMES = 20;

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("assign", "Assigns people and asks for reviews.")
                .recommended()
                .command(syntax("/assign [people...]")
                        .help("Assigns you, or the people named.")
                        .runs(call -> forEach(call, Assign::assign, Assign::refuseTeam)))
                .command(syntax("/unassign [people...]")
                        .help("Unassigns you, or the people named.")
                        .runs(call -> forEach(call, Effects::unassigned, Assign::refuseTeam)))
                .command(syntax("/cc [people...]")
                        .help("On a pull request, asks you, or the people and `org/team`s named, for a review.")
                        .runs(call -> forReviewers(call, Assign::askPerson, Assign::askTeam)))
                .command(syntax("/uncc [people...]")
                        .help("Withdraws such a request.")
                        .runs(call -> forReviewers(call, Effects::reviewNotRequested, Effects::teamReviewNotRequested)))
                .differsFromProw(Assign::wasNamedInASentence);
    }

    /** Prow reads nothing but names with spaces between them. */
    private static boolean wasNamedInASentence(Turn turn, Compared found) {
        var command = found.kind() == Compared.Kind.REVIEWERS ? "cc" : "assign";
        return Stream.concat(Stream.of(turn.item().description()), turn.item().posts().stream())
                .flatMap(post -> turn.commandsIn(post.body()).stream())
                .filter(line -> line.name().equals(found.ours() ? command : "un" + command))
                .map(CommandLine::arguments)
                .filter(text -> found.name()
                        .map(Login::of)
                        .map(NamedPeople.in(text).people()::contains)
                        .orElse(true))
                .reduce((earlier, later) -> later)
                .filter(text -> !text.matches("[@\\w/\\s-]*"))
                .isPresent();
    }

    /** On an issue, {@code /cc} is how people mention each other, and needs no answer. */
    private static List<Effect> forReviewers(
            Invocation call, Function<Login, Effect> person, Function<String, Effect> slug) {
        if (!(call.item() instanceof PullRequest)) {
            return List.of();
        }
        var prefix = call.repository().name().owner().toLowerCase(Locale.ROOT) + "/";
        return forEach(
                call,
                person,
                team -> team.startsWith(prefix)
                        ? slug.apply(team.substring(prefix.length()))
                        : reply(code(team) + " is a team of another organization. Name its members instead."));
    }

    private static List<Effect> forEach(
            Invocation call, Function<Login, Effect> person, Function<String, Effect> team) {
        var text = call.arguments().text("people");
        if (text.isEmpty()) {
            return List.of(person.apply(call.actor()));
        }
        var named = NamedPeople.in(text);
        if (named.size() == 0) {
            return List.of(
                    reply("I found no name in " + code(text) + ". Write each as `@login`, or none for yourself."));
        }
        if (named.size() > MAX_NAMES) {
            return List.of(reply("That is more than " + MAX_NAMES + " names. Please name fewer."));
        }
        return Stream.concat(
                        named.people().stream().map(person),
                        named.teams().stream().map(team))
                .toList();
    }

    private static Effect assign(Login login) {
        return assigned(login)
                .ifRefused(reason -> List.of(reply("GitHub would not assign " + code(login.toString())
                        + ". It takes up to ten people, who have access or have commented here.")));
    }

    private static Effect askPerson(Login login) {
        return reviewRequested(login)
                .ifRefused(reason -> List.of(reply("GitHub would not ask " + code(login.toString())
                        + " for a review. Choose a collaborator other than the author.")));
    }

    private static Effect askTeam(String slug) {
        return teamReviewRequested(slug)
                .ifRefused(reason -> List.of(reply("GitHub would not ask the team " + code(slug)
                        + " for a review. Choose one with access to this repository.")));
    }

    private static Effect refuseTeam(String team) {
        return reply("A team such as " + code(team) + " cannot be an assignee. Name its members, or `/cc` it.");
    }
}
