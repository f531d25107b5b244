package dev.bowsprit.plugins.cherrypick.status;

import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Trigger.when;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Post;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.plugins.cherrypick.conflict.MarkerHold;
import dev.bowsprit.plugins.cherrypick.conflict.SettledPlaces;
import dev.bowsprit.plugins.cherrypick.model.BackportFormat;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportSource;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickCommand;
import dev.bowsprit.plugins.cherrypick.model.CherryPickSettings;
import dev.bowsprit.plugins.cherrypick.model.Claim;
import dev.bowsprit.plugins.cherrypick.pick.CleanupTask;
import dev.bowsprit.plugins.cherrypick.pick.PickSignals;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Handles the events of a backport pull request: labels and assigns it, and tells its sources how it stands. */
public final class BackportPulls {
    /** The events that may make a pull request a backport, or end that. */
    public static final Trigger CLAIMS = when(Event.Kind.OPENED, Event.Kind.BODY_EDITED)
            .onPullRequests()
            .and(event -> event.post().map(Post::body).filter(Claim::mayBeIn).isPresent()
                    || event.previous().filter(Claim::mayBeIn).isPresent())
            .or(when(Event.Kind.RETARGETED));

    private static final String REVERT_HANDED_OVER = "revert";

    private BackportPulls() {}

    public static List<Effect> handedOver(Turn turn, PickSignals.Handover handover) {
        var effects = new ArrayList<Effect>();
        var known = BackportSource.in(turn.memory());
        boolean isNew = known.isEmpty()
                && turn.memory().get(REVERT_HANDED_OVER, Boolean.class).isEmpty();
        // A backport of several pull requests carries the chain of the one that its marker names.
        boolean isOwn = known.map(BackportSource::source)
                        .or(() -> BackportFormat.sourceNamedIn(turn.item().body()))
                        .orElse(handover.source())
                == handover.source();
        if (isNew && isOwn && turn.isBot(turn.item().author()) && turn.item().isOpen()) {
            effects.addAll(labelAndAssign(turn, handover));
        }
        if (handover.request().reverts()) {
            turn.memory().put(REVERT_HANDED_OVER, true);
        } else if (isOwn) {
            var chain =
                    handover.request().rest().or(() -> BackportSource.of(turn).flatMap(BackportSource::chain));
            new BackportSource(handover.source(), chain).store(turn);
            handover.request().rest().ifPresent(rest -> effects.addAll(continueChain(turn, rest)));
        }
        // One that has merged meanwhile must not claim what was pushed after its merge.
        var description = handover.description().filter(text -> turn.item().isOpen());
        description.ifPresent(text -> effects.addAll(pickedAfresh(turn, handover, text)));
        effects.addAll(progress(turn, description.orElse(turn.item().body())));
        return effects;
    }

    /**
     * What Bowsprit opens is handed over instead. A merge vouches for the description as it was then, so a later edit
     * counts only from somebody who may ask for backports.
     */
    public static List<Effect> claimed(Turn turn, Event event) {
        boolean isIgnored = turn.isBot(event.actor())
                ? event.kind() == Event.Kind.OPENED
                : turn.pullRequest().isMerged() && !CherryPickCommand.mayAsk(turn, event.actor());
        return isIgnored ? List.of() : progress(turn);
    }

    public static List<Effect> stateChanged(Turn turn) {
        var effects = new ArrayList<>(progress(turn));
        if (!effects.isEmpty()) {
            CleanupTask.after(turn).ifPresent(effects::add);
        }
        return effects;
    }

    public static List<Effect> checkMarkers(Turn turn) {
        var effects = new ArrayList<>(MarkerHold.check(turn));
        if (!effects.isEmpty()) {
            effects.addAll(progress(turn));
        }
        return effects;
    }

    /** Done once, so that asking again does not undo what people have changed. */
    private static List<Effect> labelAndAssign(Turn turn, PickSignals.Handover handover) {
        var effects = new ArrayList<Effect>();
        var request = handover.request();
        handover.conflicts().ifPresent(hold -> effects.addAll(hold.begin(turn)));
        handover.labels().forEach(label -> effects.add(labelPresent(label)));
        if (SettledPlaces.isProposal(turn.item().body())) {
            effects.add(labelPresent(SettledPlaces.LABEL).because("Bowsprit resolved its conflicts"));
        }
        if (request.reverts() || CherryPickSettings.of(turn).assignsRequester()) {
            effects.add(Effects.assigned(request.requester()).because("asked for this " + request.kind()));
        }
        return effects;
    }

    private static List<Effect> pickedAfresh(Turn turn, PickSignals.Handover handover, String description) {
        var pr = turn.pullRequest();
        var effects = new ArrayList<>(List.of(Effects.described(description)));
        if (SettledPlaces.isProposal(pr.body())) {
            effects.add(Effects.labelAbsent(SettledPlaces.LABEL).because("the pick is clean now"));
        }
        if (!Claim.of(pr, description, Optional.empty()).equals(Claim.of(pr, pr.body(), Optional.empty()))) {
            handover.labels().stream()
                    .filter(label -> label.after("kind/").isPresent())
                    .forEach(label -> effects.add(labelPresent(label)));
        }
        return effects;
    }

    private static List<Effect> continueChain(Turn turn, BackportRequest rest) {
        var table = new BackportTable(turn);
        boolean isNew = table.row(rest.target())
                .map(row -> rest.time().isAfter(row.request().time()))
                .orElse(true);
        if (isNew && turn.item().state() != Item.State.CLOSED) {
            table.accept(rest);
        }
        return table.effects();
    }

    public static List<Effect> progress(Turn turn) {
        return progress(turn, turn.item().body());
    }

    /** To a source that it no longer names, or names for another branch, it is as good as closed. */
    private static List<Effect> progress(Turn turn, String body) {
        var pr = turn.pullRequest();
        var claim = Claim.of(pr, body, BackportSource.in(turn.memory()).map(BackportSource::source));
        var dropped = Claim.in(turn.memory()).map(earlier -> earlier.without(claim));
        claim.store(turn);
        var stage = switch (pr.state()) {
            case MERGED -> BackportStage.MERGED;
            case CLOSED -> BackportStage.CLOSED;
            case OPEN -> MarkerHold.isHolding(turn) ? BackportStage.DRAFT : BackportStage.OPEN;
        };
        return Stream.concat(
                        dropped.stream().flatMap(old -> tell(pr, old, BackportStage.CLOSED)), tell(pr, claim, stage))
                .toList();
    }

    private static Stream<Effect> tell(PullRequest pr, Claim claim, BackportStage stage) {
        var commit = pr.isMerged() ? pr.mergeCommit() : Optional.of(pr.comparedBase());
        var report =
                new ProgressHandlers.Progress(claim.target(), pr.number(), stage, pr.author(), commit, claim.reverts());
        return claim.sources().stream()
                .map(source ->
                        Effects.send(ProgressHandlers.PROGRESS, pr.ref().repo().item(source), report));
    }
}
