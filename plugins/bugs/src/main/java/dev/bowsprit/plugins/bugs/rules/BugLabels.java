package dev.bowsprit.plugins.bugs.rules;

import static dev.bowsprit.api.Effects.labelAbsent;
import static dev.bowsprit.api.Effects.labelPresent;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.github.ItemSummary;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.plugins.bugs.rules.BugResult.Kind;
import dev.bowsprit.plugins.bugs.tracker.TrackerConventions;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.function.Predicate;

/** The labels that follow from a result. */
public record BugLabels(TrackerConventions tracker) {

    /** The labels that the result would take away, and that stay because of who added them. */
    public List<Label> kept(BugResult result, Predicate<Label> isByHand) {
        return tracker.grantingLabels().stream()
                .filter(label -> result.canBeOverridden() && !isEarned(label, result.verdict()) && isByHand.test(label))
                .toList();
    }

    private boolean isEarned(Label label, Kind verdict) {
        return verdict == Kind.VALID
                || (!label.equals(tracker.validLabel()) && (verdict == Kind.INVALID || verdict == Kind.REFERENCE));
    }

    public boolean isSeverity(Label label) {
        return label.after(severityPrefix()).isPresent();
    }

    private String severityPrefix() {
        return tracker.key() + "/severity-";
    }

    /** Only what differs. */
    public List<Effect> changes(ItemSummary pr, BugResult result, List<Label> kept) {
        var verdict = result.verdict();
        if (verdict == Kind.NEWS || verdict == Kind.IDLE || verdict == Kind.OUTAGE) {
            return List.of();
        }
        var wanted = new LinkedHashMap<Label, Boolean>();
        tracker.grantingLabels().forEach(label -> wanted.put(label, isEarned(label, verdict) || kept.contains(label)));
        // Where no other label tells of a bug that cannot be used, one that was found invalid goes on blocking.
        if (verdict != Kind.UNUSABLE || tracker.referenceLabel().isPresent()) {
            wanted.put(tracker.invalidLabel(), verdict == Kind.INVALID && !kept.contains(tracker.validLabel()));
        }
        pr.labels().stream().filter(this::isSeverity).forEach(label -> wanted.put(label, false));
        result.severity().ifPresent(severity -> wanted.put(Label.of(severityPrefix() + severity), true));
        return wanted.entrySet().stream()
                .filter(entry -> pr.has(entry.getKey()) != entry.getValue())
                .map(entry -> entry.getValue() ? labelPresent(entry.getKey()) : labelAbsent(entry.getKey()))
                .map(effect -> effect.because("the verdict on the title's bug is " + result.verdict()))
                .toList();
    }
}
