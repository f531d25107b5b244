package dev.bowsprit.plugins.review.blunderbuss;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.reply;
import static dev.bowsprit.api.Effects.reviewRequested;
import static dev.bowsprit.api.Effects.teamReviewRequested;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Invocation;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.owners.Ownership;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds reviewers for a pull request whose author has named none. */
public final class Blunderbuss implements Plugin {
    /** Set in a dry run once a round has ended early, where Prow's would have gone on. */
    private static final String ASKED_FEWER = "asked-fewer";

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("blunderbuss", "Asks owners of the changed files for a review.")
                .needs(AppAccess.CHECK_EVENTS)
                .setting(BlunderbussSettings.SETTING)
                .command(syntax("/auto-cc")
                        .on(OPEN_PULL_REQUESTS)
                        .help("Asks owners for a review, until there are enough reviewers.")
                        .runs(Blunderbuss::onRequest))
                .on(when(Event.Kind.OPENED, Event.Kind.READY_FOR_REVIEW).onPullRequests(), Blunderbuss::onOpening)
                .on(when(Event.Kind.CHECKED).onPullRequests(), Blunderbuss::onStatus)
                .differsFromProw((turn, count) -> count.theirs()
                        && turn.memory().get(ASKED_FEWER, Boolean.class).isPresent());
    }

    /** Each command has its own random seed, or someone who was taken off would always be asked again. */
    private static List<Effect> onRequest(Invocation call) {
        var requests = requests(call, call.post().id());
        return requests.isEmpty()
                ? List.of(
                        reply("I asked nobody: there are enough reviewers, or no more owners. You can `/cc` someone."))
                : requests;
    }

    private static List<Effect> onOpening(Turn turn, Event event) {
        return turn.setting(BlunderbussSettings.SETTING).waitForStatus().isEmpty() && wantsReviewers(turn)
                ? requests(turn, turn.item().number())
                : List.of();
    }

    private static List<Effect> onStatus(Turn turn, Event event) {
        var pr = turn.pullRequest();
        boolean awaited = turn.setting(BlunderbussSettings.SETTING)
                .waitForStatus()
                .flatMap(wanted -> event.status().filter(wanted::matches))
                .isPresent();
        return awaited
                        && event.commit().equals(Optional.of(pr.head()))
                        && pr.requestedReviewers().isEmpty()
                        && wantsReviewers(turn)
                ? requests(turn, turn.item().number())
                : List.of();
    }

    private static boolean wantsReviewers(Turn turn) {
        var pr = turn.pullRequest();
        var settings = turn.setting(BlunderbussSettings.SETTING);
        return !settings.ignoreAuthors().contains(pr.author())
                && pr.isOpen()
                && !(settings.ignoreDrafts() && pr.isDraft())
                && turn.commandsIn(pr.body()).stream()
                        .noneMatch(
                                line -> line.name().equals("cc") || line.name().equals("uncc"));
    }

    private static List<Effect> requests(Turn turn, long seed) {
        var pr = turn.pullRequest();
        var settings = turn.setting(BlunderbussSettings.SETTING);
        var files = turn.owners().of(pr.files().paths()).values();
        var owners = files.stream()
                .distinct()
                .flatMap(file -> Stream.of(file.reviewers(), file.approvers(), file.requiredReviewers()))
                .flatMap(Set::stream)
                .filter(login -> !login.key().contains("/"))
                .collect(Collectors.toSet());
        var engaged = new HashSet<>(engaged(pr, owners));
        engaged.addAll(requestedCodeOwnerTeams(turn, files));
        var unavailable = new HashSet<>(List.of(pr.author(), turn.bot().login()));
        if (settings.useStatusAvailability() && !owners.isEmpty()) {
            unavailable.addAll(turn.repository().busyAmong(owners));
        }
        var chosen = new ReviewerSelection(files, settings, engaged, unavailable, seed).reviewers();
        if (turn.environment().isDryRun()
                && (!engaged.isEmpty()
                        || chosen.stream()
                                .anyMatch(login -> files.stream()
                                        .noneMatch(file -> file.reviewers().contains(login))))) {
            turn.memory().put(ASKED_FEWER, true);
        }
        return Stream.concat(chosen.stream(), files.stream().flatMap(file -> file.requiredReviewers().stream()))
                .distinct()
                .filter(login -> !login.equals(pr.author()) && !engaged.contains(login))
                .flatMap(
                        name -> request(pr, name).map(effect -> effect.because(name + " owns a changed file")).stream())
                .toList();
    }

    /** GitHub asks only the teams of the repository's own organization. */
    private static Optional<Effect> request(PullRequest pr, Login name) {
        var team = name.key().split("/");
        if (team.length == 1) {
            return Optional.of(reviewRequested(name));
        }
        return Optional.of(teamReviewRequested(team[1]))
                .filter(effect -> team[0].equalsIgnoreCase(pr.ref().repo().owner()));
    }

    /** GitHub itself asks the teams that CODEOWNERS names. Each counts as one reviewer. */
    private static List<Login> requestedCodeOwnerTeams(Turn turn, Collection<Ownership> files) {
        var named = files.stream()
                .distinct()
                .flatMap(ReviewerSelection::codeOwnerTeams)
                .collect(Collectors.toSet());
        var repository = turn.repository();
        return named.isEmpty()
                ? List.of()
                : repository.requestedTeams(turn.item().number()).stream()
                        .map(slug -> Login.of(repository.name().owner() + "/" + slug))
                        .filter(named::contains)
                        .toList();
    }

    /** Whoever has been asked, and the owners who have answered. Reviews by other people do not count. */
    private static Set<Login> engaged(PullRequest pr, Set<Login> owners) {
        var reviewed = pr.posts().stream()
                .filter(post -> post.kind() == Post.Kind.REVIEW)
                .map(Post::author)
                .filter(login -> owners.contains(login) && !login.equals(pr.author()));
        return Stream.concat(pr.requestedReviewers().stream(), reviewed).collect(Collectors.toSet());
    }
}
