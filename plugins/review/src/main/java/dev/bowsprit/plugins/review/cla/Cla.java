package dev.bowsprit.plugins.review.cla;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Trigger.whenCodeChanges;
import static dev.bowsprit.api.Where.OPEN_PULL_REQUESTS;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.config.Setting;
import dev.bowsprit.api.github.AppAccess;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.api.github.Status;
import dev.bowsprit.api.shadow.Compared;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Shows as labels what a service for contributor licence agreements reports as a status. */
public final class Cla implements Plugin {
    private static final String SIGNED_HEAD = "signed-head";

    /** The keys under {@code bowsprit.cla}. */
    record Settings(Optional<String> context, Optional<Label> signedLabel, Optional<Label> unsignedLabel) {
        static final Setting<Settings> SETTING = Setting.own("cla", Settings.class);

        static final Label SIGNED = Label.of("cncf-cla: yes");
        static final Label UNSIGNED = Label.of("cncf-cla: no");

        boolean isMirrored(Status status) {
            return status.context().equalsIgnoreCase(context.orElse("EasyCLA"));
        }

        List<Label> labels() {
            return List.of(signed(), unsigned());
        }

        Label signed() {
            return signedLabel.orElse(SIGNED);
        }

        Label unsigned() {
            return unsignedLabel.orElse(UNSIGNED);
        }
    }

    @Override
    public PluginSpec spec() {
        Function<Turn, List<Effect>> mirror = Cla::mirror;
        return PluginSpec.named("cla", "Mirrors the status of the contributor licence agreement as a label.")
                .needs(AppAccess.CHECK_EVENTS)
                .setting(Settings.SETTING)
                .command(syntax("/check-cla")
                        .on(OPEN_PULL_REQUESTS)
                        .help("Reads the agreement's status again.")
                        .runs(Cla::mirror))
                .on(when(Event.Kind.CHECKED).onPullRequests(), Cla::followStatus)
                .rule(whenCodeChanges(), mirror)
                .differsFromProw(Cla::awaitsStatusOfNewHead)
                .blocks(Settings.UNSIGNED)
                .neverSetsBoth(Settings.UNSIGNED, Settings.SIGNED)
                .blocks(context -> List.of(context.setting(Settings.SETTING).unsigned()))
                .confirms(context -> context.setting(Settings.SETTING).labels(), mirror)
                .explains(Settings.SIGNED, "The authors have signed the agreement. `/check-cla` looks again.")
                .creates(Settings.UNSIGNED, "d73a4a", "An author has not signed the agreement.")
                .explains(Settings.UNSIGNED, "An author has not signed the agreement. Follow its status's link.");
    }

    /** A reaction, so that the statuses of all other contexts cost no read. */
    private static List<Effect> followStatus(Turn turn, Event event) {
        var status = event.status().filter(turn.setting(Settings.SETTING)::isMirrored);
        return status.isPresent() ? mirror(turn) : List.of();
    }

    private static List<Effect> mirror(Turn turn) {
        var pr = turn.pullRequest();
        if (!pr.isOpen()) {
            return List.of();
        }
        var settings = turn.setting(Settings.SETTING);
        return switch (stateOf(pr, settings)) {
            case SUCCESS -> {
                turn.memory().put(SIGNED_HEAD, pr.head());
                yield List.of(labelPresent(settings.signed()), labelAbsent(settings.unsigned()));
            }
            case FAILURE, ERROR -> List.of(labelPresent(settings.unsigned()), labelAbsent(settings.signed()));
            case PENDING ->
                pr.has(settings.signed()) && !isForThisHead(turn, settings.signed())
                        ? List.of(labelAbsent(settings.signed()).because("nothing is reported yet for " + pr.head()))
                        : List.of();
        };
    }

    private static boolean awaitsStatusOfNewHead(Turn turn, Compared found) {
        var settings = turn.setting(Settings.SETTING);
        return found.theirs()
                && found.label().equals(Optional.of(settings.signed()))
                && turn.item() instanceof PullRequest pr
                && stateOf(pr, settings) == Status.State.PENDING;
    }

    /** Check runs do not count: a pull request's own workflow can make one of any name. */
    private static Status.State stateOf(PullRequest pr, Settings settings) {
        return pr.checks().stream()
                .filter(check -> !check.isCheckRun() && settings.isMirrored(check.status()))
                .map(check -> check.status().state())
                .findFirst()
                .orElse(Status.State.PENDING);
    }

    private static boolean isForThisHead(Turn turn, Label signed) {
        var pr = turn.pullRequest();
        return turn.memory().get(SIGNED_HEAD, String.class).equals(Optional.of(pr.head()))
                || turn.labellingByHand(pr, signed)
                        .filter(labelling -> turn.coverageAt(labelling.time()) != Turn.Coverage.EARLIER_CODE)
                        .isPresent();
    }
}
