package dev.bowsprit.api.shadow;

import dev.bowsprit.api.github.Label;
import java.util.Optional;

/**
 * One thing about an item that Bowsprit would or would not have done, beside what Prow did.
 *
 * @param name the label, login, job or target branch
 * @param ours for reviewers, whether Bowsprit has asked more of them than Prow; {@code theirs} is the opposite
 * @param reason why Bowsprit decided so; for administrators
 * @param explainedIn the section of the manual's differences from Prow that explains why the two disagree
 */
public record Compared(
        Kind kind, Optional<String> name, boolean ours, boolean theirs, String reason, Optional<Section> explainedIn) {
    public enum Kind {
        LABEL,
        ASSIGNEE,
        REVIEWERS,
        STATE,
        JOB,
        MERGE,
        BACKPORT
    }

    public enum Section {
        EVERYWHERE,
        PLUGINS,
        COMPONENTS,
        JOBS
    }

    public static Compared of(Kind kind, String name, boolean ours, boolean theirs, String reason) {
        return new Compared(kind, Optional.of(name), ours, theirs, reason, Optional.empty());
    }

    /** The engine knows whether Prow has merged. */
    public static Compared merge(boolean allowed, String reason) {
        return new Compared(Kind.MERGE, Optional.empty(), allowed, false, reason, Optional.empty());
    }

    /** The label, if this is about one. */
    public Optional<Label> label() {
        return name.filter(any -> kind == Kind.LABEL).map(Label::of);
    }

    public Compared asExplainedIn(Section section) {
        return new Compared(kind, name, ours, theirs, reason, Optional.of(section));
    }
}
