package dev.bowsprit.plugins.triage.requiredlabel;

import static dev.bowsprit.api.Command.syntax;
import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;
import static dev.bowsprit.api.Effects.noticeAbsent;
import static dev.bowsprit.api.Effects.noticeShown;
import static dev.bowsprit.api.Trigger.when;
import static dev.bowsprit.api.Where.OPEN_ITEMS;
import static dev.bowsprit.api.github.Event.Kind.LABELED;
import static dev.bowsprit.api.github.Event.Kind.OPENED;
import static dev.bowsprit.api.github.Event.Kind.REOPENED;
import static dev.bowsprit.api.github.Event.Kind.RETARGETED;
import static dev.bowsprit.api.github.Event.Kind.UNLABELED;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Effects;
import dev.bowsprit.api.Notice;
import dev.bowsprit.api.Plugin;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.Trigger;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Event;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.api.github.Login;
import java.util.Comparator;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Flags items that lack a label of some kind. It reacts to events because only the event tells, without a read, whether
 * a label matters; a rule makes up for those that are missed.
 */
public final class RequireMatchingLabel implements Plugin {
    private static final Signal<Boolean> GRACE_OVER = new Signal<>("grace-over", Boolean.class);
    private static final String CHECKED = "checked";

    /** Catch-up runs rules as if nobody in particular had edited the item. */
    private static final Trigger RECHECKED =
            when(Event.Kind.BODY_EDITED).and(event -> event.actor().equals(Login.of("ghost")));

    @Override
    public PluginSpec spec() {
        return PluginSpec.named("require-matching-label", "Flags items that lack a label of a required kind.")
                .setting(LabelRequirement.SETTING)
                .command(syntax("/check-required-labels")
                        .on(OPEN_ITEMS)
                        .help("Checks the required labels again.")
                        .runs(RequireMatchingLabel::checkLater))
                .on(when(OPENED, REOPENED), (turn, event) -> checkLater(turn))
                .on(GRACE_OVER, (turn, unused) -> checkAll(turn))
                .on(when(LABELED, UNLABELED), RequireMatchingLabel::relabelled)
                .on(when(RETARGETED), RequireMatchingLabel::retargeted)
                .rule(RECHECKED, RequireMatchingLabel::catchUp)
                .ownsLabels((turn, label) -> LabelRequirement.of(turn).stream()
                        .anyMatch(entry -> entry.missingLabel().equals(label)))
                .blocks(LabelRequirement::pullRequestFlags)
                .confirms(LabelRequirement::pullRequestFlags, RequireMatchingLabel::checkAll);
    }

    private static List<Effect> checkLater(Turn turn) {
        return LabelRequirement.of(turn).stream()
                .map(LabelRequirement::grace)
                .max(Comparator.naturalOrder())
                .map(grace ->
                        List.of(Effects.sendAfter(grace, GRACE_OVER, turn.item().ref(), true)))
                .orElse(List.of());
    }

    private static List<Effect> checkAll(Turn turn) {
        turn.memory().put(CHECKED, true);
        return check(turn, entry -> entry.coversBranchOf(turn.item()));
    }

    private static List<Effect> relabelled(Turn turn, Event event) {
        var label = event.label().orElseThrow();
        Predicate<LabelRequirement> concerned = entry -> entry.accepts(label)
                || (event.kind() == UNLABELED && entry.missingLabel().equals(label));
        return check(turn, concerned.and(entry -> entry.coversBranchOf(turn.item())));
    }

    private static List<Effect> retargeted(Turn turn, Event event) {
        Predicate<LabelRequirement> onOldOrNewBase =
                entry -> entry.coversBranchOf(turn.item()) || event.previous().equals(Optional.of(entry.branch()));
        return check(turn, onOldOrNewBase.and(entry -> !entry.branch().isEmpty()));
    }

    /** An item that is still in its grace period, or older than the plugin, is only ever cleared. */
    private static List<Effect> catchUp(Turn turn) {
        boolean checked = turn.memory().get(CHECKED, Boolean.class).isPresent();
        return check(turn, entry -> entry.coversBranchOf(turn.item()) && (checked || !entry.isBrokenBy(turn.item())));
    }

    private static List<Effect> check(Turn turn, Predicate<LabelRequirement> concerned) {
        var entries = LabelRequirement.of(turn);
        return entries.stream()
                .filter(concerned)
                .map(LabelRequirement::missingLabel)
                .distinct()
                .flatMap(flag -> flagged(turn.item(), flag, entries).stream())
                .toList();
    }

    /** Entries may share a missing label. It stays while any of them is broken. */
    private static List<Effect> flagged(Item item, Label flag, List<LabelRequirement> entries) {
        var broken = entries.stream()
                .filter(entry -> entry.missingLabel().equals(flag) && entry.isBrokenBy(item))
                .toList();
        var notice = noticeOf(flag, entries);
        if (broken.isEmpty()) {
            return List.of(labelAbsent(flag), noticeAbsent(notice));
        }
        if (!item.isOpen()) {
            return List.of();
        }
        var text = broken.stream()
                .map(LabelRequirement::missingComment)
                .distinct()
                .collect(Collectors.joining("\n\n"))
                .strip();
        return List.of(
                labelPresent(flag).because("no label matches " + broken.get(0).regexp()),
                text.isEmpty() ? noticeAbsent(notice) : noticeShown(notice, text));
    }

    private static Notice noticeOf(Label flag, List<LabelRequirement> entries) {
        var notice = Notice.named(
                "require-matching-label." + HexFormat.of().formatHex(flag.key().getBytes(UTF_8)));
        for (var entry : entries) {
            notice = entry.missingLabel().equals(flag) ? notice.replacing(entry.missingComment()) : notice;
        }
        return notice;
    }
}
