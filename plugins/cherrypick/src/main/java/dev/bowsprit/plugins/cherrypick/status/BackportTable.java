package dev.bowsprit.plugins.cherrypick.status;

import dev.bowsprit.api.Effect;
import dev.bowsprit.api.Turn;
import dev.bowsprit.plugins.cherrypick.branches.FollowTask;
import dev.bowsprit.plugins.cherrypick.conflict.ConflictIssue;
import dev.bowsprit.plugins.cherrypick.model.Backport;
import dev.bowsprit.plugins.cherrypick.model.BackportRequest;
import dev.bowsprit.plugins.cherrypick.model.BackportStage;
import dev.bowsprit.plugins.cherrypick.model.Offer;
import dev.bowsprit.plugins.cherrypick.pick.ForecastTask;
import dev.bowsprit.plugins.cherrypick.pick.PickTask;
import dev.bowsprit.support.report.DashboardPage;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The backports of one source pull request, during one of its turns. Every change passes through here, so the status
 * comment, the pending picks and the conflict issue cannot fall out of step with the rows.
 */
public final class BackportTable {

    private final Turn turn;
    private final List<Effect> effects = new ArrayList<>();
    private boolean changed;

    public BackportTable(Turn turn) {
        this.turn = turn;
    }

    public List<Backport> rows() {
        return Backport.allIn(turn.memory());
    }

    public Optional<Backport> row(String target) {
        return Backport.in(turn.memory(), target);
    }

    /** Stores a valid request: it is picked if the source has merged, else forecast. */
    public void accept(BackportRequest request) {
        accept(request, Optional.empty());
    }

    /** An accepted proposal stays accepted if the request is repeated before it has been opened. */
    public void accept(BackportRequest request, Optional<PickTask.SeenTip> tip) {
        var stage = turn.pullRequest().isMerged() ? BackportStage.PICKING : BackportStage.WAITING;
        var earlier = row(request.target());
        earlier.filter(row -> row.stage() == BackportStage.PICKING)
                .flatMap(
                        row -> Offer.in(turn.memory(), row.target()).filter(offer -> offer.isAcceptedBy(row.request())))
                .ifPresent(offer -> offer.accept(turn.memory(), request));
        put(earlier.map(row -> row.withRequest(row.joinedWith(request)).at(stage))
                .orElseGet(() -> Backport.of(request, stage)));
        var source = turn.item().ref();
        add(stage == BackportStage.PICKING ? PickTask.start(source, request.target(), tip) : ForecastTask.start(turn));
    }

    /** Goes on with a row's chain from here, where no backport will merge to carry it. */
    void resumeChain(Backport row) {
        row.request()
                .rest()
                .ifPresent(rest -> accept(rest.together(row.request().with())));
    }

    public void put(Backport row) {
        if (row.stage().isSettled() && row.issue().isPresent()) {
            add(ConflictIssue.closing(turn.item().ref(), row));
            put(row.withIssue(Optional.empty()));
        } else if (!row(row.target()).equals(Optional.of(row))) {
            turn.memory().put(Backport.keyOf(row.target()), row);
            PendingPicks.update(turn, row);
            FollowTask.update(turn, row).ifPresent(this::add);
            changed = true;
        }
    }

    public void remove(String target) {
        turn.memory().remove(Backport.keyOf(target));
        PendingPicks.remove(turn, target);
        changed = true;
    }

    public void add(Effect effect) {
        effects.add(effect);
    }

    /** What was added, and what follows from any change to the rows. */
    public List<Effect> effects() {
        var all = new ArrayList<Effect>();
        if (changed) {
            var rows = rows();
            all.add(StatusComment.showing(
                    rows,
                    turn.memory(),
                    DashboardPage.backports(turn.item().ref().repo()).address(turn.environment())));
            BackportIndex.update(
                    turn, rows.stream().anyMatch(row -> !row.request().reverts()));
        }
        all.addAll(effects);
        return all;
    }
}
