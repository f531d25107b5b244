package dev.bowsprit.plugins.cherrypick.status;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.PluginSpec;
import dev.bowsprit.api.Signal;
import dev.bowsprit.api.Turn;
import dev.bowsprit.api.github.Item;
import dev.bowsprit.api.github.Login;
import dev.bowsprit.api.github.PullRequest;
import dev.bowsprit.plugins.cherrypick.branches.FollowTask;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportSource;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.CherryPickCommand;
import dev.bowsprit.plugins.cherrypick.pick.PickTask;
import java.util.List;
import java.util.Optional;

/** Writes into the source's table what becomes of its backports, whoever made them. */
public final class ProgressHandlers {
    /**
     * From a backport pull request, whenever its state changes.
     *
     * @param commit its merge commit, or until then the commit of the target that it is compared with
     */
    record Progress(
            String target, int pull, BackportStage stage, Login author, Optional<String> commit, boolean reverts) {
        boolean isMerged() {
            return stage == BackportStage.MERGED;
        }
    }

    static final Signal<Progress> PROGRESS = new Signal<>("progress", Progress.class);

    private ProgressHandlers() {}

    public static PluginSpec addTo(PluginSpec spec) {
        return spec.on(PROGRESS, ProgressHandlers::progress)
                .on(FollowTask.FOUND, ProgressHandlers::found)
                .on(WithdrawnLinks.SIGNAL, WithdrawnLinks::takeOut);
    }

    private static List<Effect> progress(Turn turn, Progress report) {
        var table = new BackportTable(turn);
        var row = table.row(report.target()).orElse(null);
        if (row == null) {
            if (!report.reverts() && canHaveBackports(turn, report.target()) && counts(turn, report)) {
                var unasked = BackportRequest.unasked(report.target(), report.author(), turn.now());
                table.put(carried(Backport.of(unasked, report.stage()), report));
            }
        } else if (row.request().reverts() == report.reverts()
                && !row.mergedBefore().contains(report.pull())) {
            advance(turn, table, row, report);
        }
        return table.effects();
    }

    private static void advance(Turn turn, BackportTable table, Backport row, Progress report) {
        boolean isClosed = report.stage() == BackportStage.CLOSED && row.isCarriedBy(report.pull());
        if (isClosed && row.stage() == BackportStage.PRESENT) {
            resumeChain(table, row);
        } else if (isClosed
                && row.stage().hasOpenPull()
                && row.request().wasAsked()
                && turn.item().isOpen()) {
            table.accept(row.request());
        } else if (concerns(turn, row, report)) {
            table.put(carried(row, report));
            if (mayWantMoreThan(row, report.pull())) {
                table.accept(row.request());
            } else if (report.isMerged()
                    && !row.stage().isSettled()
                    && turn.pullRequest().isMerged()
                    && !carriesChain(turn, row, report.pull())) {
                resumeChain(table, row);
            }
        }
    }

    /** A request that has had no answer outlasts the merge of a backport that was not made for it. */
    private static boolean mayWantMoreThan(Backport row, int merged) {
        return row.stage() == BackportStage.PICKING
                && (row.isCarriedBy(merged) || !row.request().with().isEmpty());
    }

    private static Backport carried(Backport row, Progress report) {
        var next = row.withoutWhatWasWithdrawn().at(report.stage()).withPull(report.pull());
        return report.isMerged() || next.commit().isEmpty() ? next.withCommit(report.commit()) : next;
    }

    private static boolean canHaveBackports(Turn turn, String target) {
        return turn.item() instanceof PullRequest source
                && source.state() != Item.State.CLOSED
                && !source.baseBranch().equals(target);
    }

    private static boolean concerns(Turn turn, Backport row, Progress report) {
        return switch (row.stage()) {
            case ABANDONED -> false;
            case MERGED -> report.isMerged() && report.pull() >= row.pull().orElse(0);
            case PICKING, PRESENT -> report.isMerged();
            case DRAFT, OPEN -> report.isMerged() || row.isCarriedBy(report.pull());
            case WAITING, CANCELLED, SKIPPED, CONFLICT, FAILED, CLOSED, REVERTED -> counts(turn, report);
        };
    }

    /**
     * Anyone can open a pull request that calls itself a backport. Until it merges, it counts only if its author could
     * have asked for it or wrote the source.
     */
    private static boolean counts(Turn turn, Progress report) {
        var author = report.author();
        return report.isMerged()
                || (report.stage().hasOpenPull()
                        && (turn.isBot(author)
                                || author.equals(turn.item().author())
                                || CherryPickCommand.mayAsk(turn, author)));
    }

    private static boolean carriesChain(Turn turn, Backport row, int pull) {
        var backport = turn.environment().memoryOf(turn.item().ref().repo().item(pull));
        return BackportSource.in(backport)
                        .filter(origin -> origin.source() == turn.item().number())
                        .isPresent()
                || row.request()
                        .rest()
                        .flatMap(rest -> Backport.in(backport, rest.target()))
                        .isPresent();
    }

    private static void resumeChain(BackportTable table, Backport row) {
        if (row.request().rest().flatMap(rest -> table.row(rest.target())).isEmpty()) {
            table.resumeChain(row);
        }
    }

    /** The finding is dropped if the row has changed since it was looked at. */
    private static List<Effect> found(Turn turn, FollowTask.Found found) {
        var table = new BackportTable(turn);
        var row = table.row(found.target())
                .filter(known -> known.stage() == found.before())
                .orElse(null);
        if (row == null || (row.stage().hasOpenPull() && hasMerged(turn, row))) {
            return List.of();
        }
        var noted = row.withCommit(Optional.of(found.commit()));
        if (!found.stands()) {
            table.put(noted.at(BackportStage.REVERTED));
        } else if (row.stage() == BackportStage.CONFLICT || row.stage() == BackportStage.FAILED) {
            ResultHandlers.present(table, noted);
        } else {
            boolean isRestored = row.commit().equals(noted.commit())
                    && row.pull().filter(row.mergedBefore()::contains).isPresent();
            table.put(noted.at(isRestored ? BackportStage.MERGED : BackportStage.PRESENT));
        }
        return table.effects();
    }

    /** The push that merges a backport can be heard of before the merge. */
    private static boolean hasMerged(Turn turn, Backport row) {
        return row.pull()
                .flatMap(pull -> PickTask.pullRequest(turn, pull))
                .filter(PullRequest::isMerged)
                .isPresent();
    }
}
