package dev.bowsprit.plugins.cherrypick.pick;

import dev.bowsprit.api.Signal;
import dev.bowsprit.api.github.Label;
import dev.bowsprit.plugins.cherrypick.conflict.MarkerHold;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.PickSummary;
import dev.bowsprit.support.prow.BackportRequests;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What the tasks send back. All but {@link #HANDOVER} go to the source pull request. The result of a pick names the
 * request that its run began with, unless version 1.0.0 stored it.
 */
public final class PickSignals {
    public record Forecast(String head, Map<String, PickSummary> trials) {}

    /**
     * A backport pull request was opened or found.
     *
     * @param remark for someone who asked for a backport that existed already
     * @param warning for someone who gets a new one
     * @param onto the tip of the target, if the backport is open
     * @param leftOut pull requests that were asked for, and that neither it nor the target has
     */
    public record Proposed(
            String target,
            int pull,
            BackportStage stage,
            String remark,
            Optional<String> warning,
            Optional<String> onto,
            List<Integer> leftOut,
            Optional<BackportRequest> request) {}

    public record Conflicted(
            String target,
            PickSummary trial,
            String explanation,
            Optional<Integer> issue,
            Optional<Integer> draft,
            Optional<BackportRequest> request) {}

    /** The reason is one line of Markdown. */
    public record Failed(String target, String reason, String advice, Optional<BackportRequest> request) {}

    /** To the backport pull request that was opened or found. {@code conflicts} is set for a new draft. */
    public record Handover(
            int source,
            BackportRequest request,
            List<Label> labels,
            Optional<MarkerHold> conflicts,
            Optional<String> description) {}

    public static final Signal<Forecast> FORECAST = new Signal<>("forecast", Forecast.class);
    public static final Signal<Proposed> PROPOSED = new Signal<>("proposed", Proposed.class);
    public static final Signal<BackportRequest> NOTHING_TO_PICK =
            new Signal<>("nothing-to-pick", BackportRequest.class);
    public static final Signal<Conflicted> CONFLICTED = new Signal<>("conflicted", Conflicted.class);
    public static final Signal<Failed> FAILED = new Signal<>("failed", Failed.class);
    public static final Signal<String> DISK_FULL = new Signal<>("disk-full", String.class);
    public static final Signal<Handover> HANDOVER = new Signal<>("handover", Handover.class);

    /** {@link #NOTHING_TO_PICK} as version 1.0.0 stored it, with the target alone. */
    public static final Signal<String> PRESENT = new Signal<>("present", String.class);

    /** The source may have merged or closed without a webhook. The message is the reason. */
    public static final Signal<String> RECHECK = new Signal<>("recheck", String.class);

    /** Another plugin asks for backports. */
    public static final Signal<BackportRequests.Wanted> WANTED = new Signal<>("wanted", BackportRequests.Wanted.class);

    private PickSignals() {}
}
