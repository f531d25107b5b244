package dev.bowsprit.plugins.cherrypick.status;

import static dev.bowsprit.api.Effects.comment;
import static dev.bowsprit.api.text.Markdown.code;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.Offer;
import dev.bowsprit.plugins.cherrypick.model.Phrases;
import dev.bowsprit.plugins.cherrypick.pick.PickSignals;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes the results of picks into the source's table.
 *
 * <p>A row is {@code PICKING} from a request until its first result. Only that result may get a comment of its own;
 * those of automatic retries change the status comment alone. A result for an earlier request never ends that stage, so
 * the newer one is always run. Only what the earlier run has opened is recorded.
 */
public final class ResultHandlers {

    private ResultHandlers() {}

    public static PluginSpec addTo(PluginSpec spec) {
        return spec.on(PickSignals.FORECAST, ResultHandlers::forecast)
                .on(PickSignals.PROPOSED, ResultHandlers::proposed)
                .on(
                        PickSignals.NOTHING_TO_PICK,
                        (turn, request) -> present(turn, request.target(), Optional.of(request)))
                .on(PickSignals.PRESENT, (turn, target) -> present(turn, target, Optional.empty()))
                .on(PickSignals.CONFLICTED, ResultHandlers::conflicted)
                .on(PickSignals.FAILED, ResultHandlers::failed)
                .on(PickSignals.DISK_FULL, ResultHandlers::diskFull);
    }

    private static List<Effect> forecast(Turn turn, PickSignals.Forecast forecast) {
        var table = new BackportTable(turn);
        var outdated = table.rows().stream()
                .filter(row -> row.stage() == BackportStage.WAITING
                        && forecast.trials().containsKey(row.target()))
                .map(row -> row.withTrial(Optional.ofNullable(forecast.trials().get(row.target()))))
                .filter(row -> !table.row(row.target()).equals(Optional.of(row)))
                .toList();
        if (!outdated.isEmpty() && turn.pullRequest().head().equals(forecast.head())) {
            outdated.forEach(table::put);
        }
        return table.effects();
    }

    private static List<Effect> proposed(Turn turn, PickSignals.Proposed report) {
        return update(turn, report.target(), row -> isNews(report, row), (table, row) -> {
            var requester = row.request().requester().mention();
            boolean isAnswer = row.stage() == BackportStage.PICKING && !row.isAskedAgainSince(report.request());
            if (isAnswer && (row.isCarriedBy(report.pull()) || !report.leftOut().isEmpty())) {
                table.add(comment(requester + " " + report.remark()));
            }
            report.warning()
                    .filter(text -> !row.isCarriedBy(report.pull()))
                    .ifPresent(text -> table.add(comment("%s %s Check that the %s, #%s, is still wanted."
                            .formatted(requester, text, row.request().subject(), report.pull()))));
            boolean isFinal = isAnswer || row.stage().isWithdrawn();
            var kept = row.request().with().stream()
                    .filter(pull -> !isFinal || !report.leftOut().contains(pull))
                    .toList();
            var carried = row.withRequest(row.request().together(kept)).withPull(report.pull());
            recordPull(
                    turn,
                    table,
                    carried.withCommit(carried.commit().or(report::onto)),
                    report.stage(),
                    report.request());
        });
    }

    /** A run may have seen a backport open that has merged since. A skip yields only to one that is open. */
    private static boolean isNews(PickSignals.Proposed report, Backport row) {
        return row.stage() != BackportStage.MERGED
                && switch (report.stage()) {
                    case MERGED -> row.stage() != BackportStage.SKIPPED;
                    case CLOSED -> !row.stage().isWithdrawn();
                    default -> !row.mergedBefore().contains(report.pull());
                };
    }

    /** A pull request that exists is shown even if the request was withdrawn while it was being opened. */
    private static void recordPull(
            Turn turn, BackportTable table, Backport row, BackportStage stage, Optional<BackportRequest> answered) {
        if (row.stage().isWithdrawn() && stage.hasOpenPull()) {
            table.add(comment("%s The %s was withdrawn too late, and is open. To abandon it, close %s."
                    .formatted(
                            row.request().requester().mention(), row.request().subject(), Phrases.pull(row))));
        }
        var kept = row.withoutWhatWasWithdrawn();
        table.put(row.isAskedAgainSince(answered) ? kept : kept.at(stage));
        WithdrawnLinks.tell(turn, kept, row.pull().orElseThrow()).ifPresent(table::add);
    }

    private static List<Effect> present(Turn turn, String target, Optional<BackportRequest> answered) {
        return update(
                turn,
                target,
                row -> row.stage().wantsPick() && !row.isAskedAgainSince(answered),
                (table, row) -> present(table, row.withCommit(Optional.empty())));
    }

    static void present(BackportTable table, Backport row) {
        var text = row.request().reverts()
                ? "%s %s no longer has this change, so it needs no revert."
                : "%s %s has this change already, so it needs no backport.";
        table.put(row.at(BackportStage.PRESENT));
        table.add(comment(text.formatted(row.request().requester().mention(), code(row.target()))));
        table.resumeChain(row);
    }

    /** An issue that comes too late is recorded all the same, so that it is closed. */
    private static List<Effect> conflicted(Turn turn, PickSignals.Conflicted report) {
        return update(turn, report.target(), row -> true, (table, row) -> {
            var stage = row.stage();
            var noted = row.withIssue(report.issue().or(row::issue));
            boolean counts = report.draft().isPresent()
                    ? stage.wantsPick() || stage.isWithdrawn()
                    : stage.wantsPick() && !row.isAskedAgainSince(report.request());
            if (!counts) {
                table.put(noted);
                return;
            }
            if (stage == BackportStage.PICKING) {
                table.add(comment(mentions(turn, row) + " " + report.explanation()));
                Offer.shown(turn.memory(), row.target(), report.trial().proposal());
            }
            var tried = noted.withTrial(Optional.of(report.trial()));
            report.draft()
                    .ifPresentOrElse(
                            draft -> recordPull(
                                    turn, table, tried.withPull(draft), BackportStage.DRAFT, report.request()),
                            () -> table.put(tried.at(BackportStage.CONFLICT)));
        });
    }

    /** A draft stays what it is if an attempt to improve on it fails. */
    private static List<Effect> failed(Turn turn, PickSignals.Failed report) {
        Predicate<Backport> awaited =
                row -> (row.stage() == BackportStage.PICKING || row.stage() == BackportStage.CONFLICT)
                        && !row.isAskedAgainSince(report.request());
        return update(turn, report.target(), awaited, (table, row) -> {
            table.put(row.failed(report.reason()));
            table.add(comment("%s The %s failed. %s\n\n%s"
                    .formatted(mentions(turn, row), row.request().subject(), report.reason(), report.advice())));
        });
    }

    private static List<Effect> diskFull(Turn turn, String target) {
        return update(turn, target, row -> row.stage() == BackportStage.PICKING, (table, row) -> {
            var text = "%s The %s is waiting, because Bowsprit's disk is full."
                    + " It goes on by itself if the operator makes room within a day.";
            table.add(comment(text.formatted(
                    row.request().requester().mention(), row.request().subject())));
        });
    }

    private static List<Effect> update(
            Turn turn, String target, Predicate<Backport> applies, BiConsumer<BackportTable, Backport> change) {
        var table = new BackportTable(turn);
        table.row(target).filter(applies).ifPresent(row -> change.accept(table, row));
        return table.effects();
    }

    private static String mentions(Turn turn, Backport row) {
        return Stream.of(row.request().requester(), turn.item().author())
                .filter(login -> !turn.isBot(login))
                .distinct()
                .map(Login::mention)
                .collect(Collectors.joining(" "));
    }
}
